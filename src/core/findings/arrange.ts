// However bad the file, its findings are a short list with the worst first.
import { counted, list } from '../format';
import { groupBy } from '../math/group-by';
import { SEVERITIES, type Finding } from '../results/finding';
import { MOST_NAMES, MOST_PLACES } from './marks';

const MOST_OF_A_KIND = 4;

/** One finding for those past the cap. Each keeps its first mark, with its own message. */
function merge(findings: Finding[]): Finding {
  const members = findings.slice(0, 2 * MOST_PLACES);
  const [{ code, severity, more }] = findings;
  const columns = Array.from(new Set(findings.flatMap((finding) => finding.columns)));
  const lead = more ?? `${counted(findings.length, 'more finding')} of this kind`;
  return {
    code,
    severity,
    message: columns.length > 0 ? `${lead}: ${list(columns, 2 * MOST_NAMES)}.` : `${lead}.`,
    columns,
    members,
    places: members.flatMap(({ places, message }) => places.slice(0, 1).map((place) => ({ message, ...place }))),
    fixes: [],
  };
}

/** Those of one severity keep their order. */
export const worstFirst = (findings: Finding[]): Finding[] =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

export function arrange(findings: Finding[]): Finding[] {
  const sorted = worstFirst(findings);
  const kinds = groupBy(sorted, ({ code }) => code);
  return sorted.flatMap((finding) => {
    const kind = kinds.get(finding.code)!;
    if (kind.length <= MOST_OF_A_KIND + 1 || kind.slice(0, MOST_OF_A_KIND).includes(finding)) return finding;
    return finding === kind[MOST_OF_A_KIND] ? merge(kind.slice(MOST_OF_A_KIND)) : [];
  });
}
