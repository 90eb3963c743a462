import { useState } from 'preact/hooks';
import { counted, list } from '../../src/core/format';
import type { Finding, Severity } from '../../src/core/results/finding';
import { Icon, Link, Tool } from '../controls/buttons';
import { Note } from '../controls/sections';
import { applyFix, send } from '../host';
import { shownFirst } from './shown-first';

const SEVERITIES: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

function Item({ finding, position }: { finding: Finding; position: number }) {
  return (
    <li>
      <Icon name={finding.severity} label={SEVERITIES[finding.severity]} />
      <p>
        <span class="message">{finding.message}</span>
        {finding.fixes.map((fix, at) => (
          <Link key={at} onClick={() => applyFix(fix)}>
            <Icon name="lightbulb" />
            {fix.title}
          </Link>
        ))}
      </p>
      {finding.places.length > 0 && (
        <Tool
          icon="go-to-file"
          label="Show in the file"
          onClick={() => send({ kind: 'revealFinding', finding: position })}
        />
      )}
      <Tool
        icon="question"
        label="Help on this finding"
        onClick={() => send({ kind: 'explainFinding', finding: position })}
      />
    </li>
  );
}

/** "2 more warnings and 1 note". */
function tally(findings: Finding[]): string {
  const totals = Object.entries(SEVERITIES)
    .map(([severity, name]) => ({ name, total: findings.filter((finding) => finding.severity === severity).length }))
    .filter(({ total }) => total > 0);
  return list(totals.map(({ name, total }, at) => counted(total, at === 0 ? `more ${name}` : name)));
}

export function Findings({
  findings: given,
  finished,
  wide,
}: {
  findings: Finding[];
  finished: boolean;
  wide: boolean;
}) {
  // Improve's own card says that.
  const findings = given.filter(({ code }) => code !== 'not-improved');
  const [all, setAll] = useState(false);
  const first = shownFirst(findings, wide);
  const rest = findings.slice(first);
  return (
    <section class="findings" aria-label="Findings">
      {findings.length === 0 && finished && <Note icon="pass">No problems were found.</Note>}
      <ul>
        {(all ? findings : findings.slice(0, first)).map((finding, at) => (
          <Item key={at} finding={finding} position={given.indexOf(finding)} />
        ))}
      </ul>
      {rest.length > 0 && (
        <Link aria-expanded={all} onClick={() => setAll(!all)}>
          <Icon name={all ? 'chevron-up' : 'chevron-down'} />
          {all ? 'Fewer findings' : tally(rest)}
        </Link>
      )}
    </section>
  );
}
