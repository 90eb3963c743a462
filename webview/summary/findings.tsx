import { useState } from 'preact/hooks';
import type { Finding, Severity } from '../../src/core/finding';
import { counted } from '../../src/core/format';
import { Icon, Link, Tool } from '../controls/buttons';
import { Note } from '../controls/sections';
import { send } from '../host';
import { applyFix } from './fixes';

/** Few enough to leave the coefficients on the first screen. */
const SHOWN_FIRST = 2;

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

function tally(findings: Finding[]): string {
  return Object.entries(SEVERITIES)
    .flatMap(([severity, name]) => {
      const total = findings.filter((finding) => finding.severity === severity).length;
      return total ? [counted(total, name)] : [];
    })
    .join(', ');
}

export function Findings({ findings, working }: { findings: Finding[]; working: boolean }) {
  const [all, setAll] = useState(false);
  const rest = findings.slice(SHOWN_FIRST);
  return (
    <section class="findings" aria-label="Findings">
      {findings.length === 0 && !working && <Note icon="pass">No problems were found.</Note>}
      <ul>
        {(all ? findings : findings.slice(0, SHOWN_FIRST)).map((finding, at) => (
          <Item key={at} finding={finding} position={at} />
        ))}
      </ul>
      {rest.length > 0 && (
        <Link aria-expanded={all} onClick={() => setAll(!all)}>
          <Icon name={all ? 'chevron-up' : 'chevron-down'} />
          {all ? 'Fewer findings' : `${counted(rest.length, 'more finding')}: ${tally(rest)}`}
        </Link>
      )}
    </section>
  );
}
