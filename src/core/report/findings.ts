// A run's findings for a report, which holds no data rows. Those that may quote a cell are said again without it.
import { list } from '../format';
import type { Finding } from '../results/finding';
import { capitalised, table, type Block } from './blocks';

type Wording = (columns: string) => string;

const QUOTE_CELLS = new Map<string, Wording>([
  ['stray-text', (columns) => `Text was found among the numbers of ${columns}.`],
  ['possible-missing-code', (columns) => `Some values of ${columns} may be codes for a missing cell, and were kept.`],
  ['merged-spellings', (columns) => `Different spellings of one level were merged in ${columns}.`],
  [
    'codes',
    (columns) => `The cells of ${columns} could be taken for quantities or for codes. Check how they were read.`,
  ],
  ['formula', (columns) => `A formula may have a slip, or has no value in some rows${columns && ` (${columns})`}.`],
  ['empty-bin', (columns) => `Some edges of ${columns} were not used, as their bins would have no rows.`],
  ['far-out', (columns) => `One value of ${columns} lies far from the others, and by itself changes the coefficient.`],
  [
    'separation',
    (columns) =>
      `The classes are wholly or partly separated by ${columns}, so maximum likelihood has no finite estimate.`,
  ],
]);

/** These name levels, which matters only where some are rare. */
const NAME_LEVELS = new Map<string, Wording>([
  ['rare-level', (columns) => `Some levels of ${columns} are in too few rows to estimate their effects.`],
  ['redundant', (columns) => `Some terms of ${columns} are exact combinations of other terms.`],
  [
    'collinear',
    (columns) => `The effect of ${columns} is hard to tell from those of other columns, which are collinear with it.`,
  ],
  ['filled', (columns) => `Missing cells were filled in ${columns}.`],
]);

/** Of the findings on rows that were left out, the one whose fix brings back chosen values quotes those values. */
const quotesChosenValues = ({ fixes }: Finding) =>
  fixes.some((fix) => 'change' in fix && fix.change.kind === 'set' && fix.change.options.excludeRows === null);

function withoutCells(finding: Finding, hasRareLevels: boolean): string {
  const { code, message, columns } = finding;
  if (quotesChosenValues(finding)) return `Some rows were left out, as chosen, for their values of ${list(columns)}.`;
  const wording = QUOTE_CELLS.get(code) ?? (hasRareLevels ? NAME_LEVELS.get(code) : undefined);
  return wording?.(list(columns)) ?? message;
}

export function findingsTable(findings: Finding[], hasRareLevels: boolean): Block[] {
  if (findings.length === 0) return [{ kind: 'paragraph', text: 'The checks of the data and the fit found nothing.' }];
  const rows = findings.map((finding) => [capitalised(finding.severity), withoutCells(finding, hasRareLevels)]);
  const distinct = [...new Map(rows.map((row) => [row.join(), row])).values()];
  return [table('Findings of the checks of the data and the fit', ['Severity', 'Finding'], distinct, { words: 2 })];
}
