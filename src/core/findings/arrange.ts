// However bad the file, its findings are a short list with the worst first.
import { counted, list } from '../format';
import { groupBy } from '../math/group-by';
import type { Finding, Severity } from '../results/finding';
import { MOST_NAMES, MOST_PLACES } from './marks';

const SEVERITIES: Severity[] = ['error', 'warning', 'info'];

/** Within a severity, these lead. The others follow in the order in which they were found. */
const FIRST: string[] = [
  'diverged',
  'no-convergence',
  'rare-class',
  'leak',
  'weights',
  'separation',
  'penalty',
  'dropped-rows',
];

const MOST_OF_A_KIND = 4;

const LEADS: Record<string, string | undefined> = {
  collinear: 'Also collinear',
  redundant: 'More terms are redundant, in',
  separation: 'Also separating the classes',
  leak: 'Also probable leaks',
  'non-linear': 'Also not linear in the log-odds',
  'rare-class': 'More classes have only a few rows, in',
  'stray-text': 'More stray text was read as missing, in',
  'merged-spellings': 'More spellings were merged, in',
};

/** One finding for those past the cap. Each keeps its first mark, with its own message. */
function merge(findings: Finding[]): Finding {
  const members = findings.slice(0, 2 * MOST_PLACES);
  const [{ code, severity }] = findings;
  const columns = Array.from(new Set(findings.flatMap((finding) => finding.columns)));
  const lead = LEADS[code] ?? `${counted(findings.length, 'more finding')} of this kind${columns.length ? ', in' : ''}`;
  const names = list(columns, 2 * MOST_NAMES);
  return {
    code,
    severity,
    message: `${lead}${lead.endsWith(', in') ? ' ' : names && ': '}${names}.`,
    columns,
    members,
    places: members.flatMap(({ places, message }) => places.slice(0, 1).map((place) => ({ message, ...place }))),
    fixes: [],
  };
}

export function arrange(findings: Finding[]): Finding[] {
  const rank = ({ severity, code }: Finding) =>
    100 * SEVERITIES.indexOf(severity) + (FIRST.includes(code) ? FIRST.indexOf(code) : FIRST.length);
  const worstFirst = (a: Finding, b: Finding) => rank(a) - rank(b);
  return Array.from(groupBy(findings.toSorted(worstFirst), ({ code }) => code).values())
    .flatMap((kind) =>
      kind.length > MOST_OF_A_KIND + 1 ? [...kind.slice(0, MOST_OF_A_KIND), merge(kind.slice(MOST_OF_A_KIND))] : kind,
    )
    .sort(worstFirst);
}
