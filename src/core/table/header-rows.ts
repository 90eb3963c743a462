// A header of several rows: a survey's questions above their items, or names above units or descriptions.
import { groupBy } from '../math/group-by';
import { isMissing } from './cells';
import { compare, describeBody, isValue } from './header';
import type { TextRecord } from './records';

/** What SurveyMonkey writes under a question that has no items. */
const PLACEHOLDER =
  /^(?:(?:open-ended )?response|(?:open-ended |offene )?(?:antwort|beantwortung)|réponse(?: ouverte)?|respuesta(?: abierta)?|resposta|risposta)$/i;
/** An item that says nothing without its question. */
const OTHER_ITEM = /^other\b/i;
/** Qualtrics ends its header with a row of these. */
const IMPORT_ID = /^\{["']ImportId["']/;

/** A printed table underlines its names. */
const RULE = /^[-=_]{3,}$/;

const MOST_ROWS = 3;
/** Fewer rows than this do not show what a row is like. */
const FEWEST_ROWS = 8;

export interface HeaderRows {
  /** Positions among the records. */
  first: number;
  last: number;
  names: string[];
}

const trimmed = ({ cells }: TextRecord) => cells.map((cell) => cell.trim());
const isImportIds = ({ cells }: TextRecord) => cells.filter((cell) => IMPORT_ID.test(cell)).length > cells.length / 2;

/** Whether the record at `position` is more of the header above it, and not the first row. */
function continuesHeader(records: TextRecord[], position: number, above: string[]): boolean {
  const cells = trimmed(records[position]);
  if (cells.every((cell) => RULE.test(cell))) return true;
  const filled = [...cells.keys()].filter((field) => !isMissing(cells[field]));
  if (filled.some((field) => isValue(cells[field]))) return false;
  const rows = records.slice(position + 1).filter((record) => record.cells.length === cells.length);
  const below = (field: number) => new Set(rows.map((row) => row.cells[field].trim()));
  // A ticked box repeats the name of its item.
  const isBox = (field: number) => below(field).has('') && below(field).size === 2;
  const fresh = filled.filter((field) => !below(field).has(cells[field]));
  if (!filled.every((field) => fresh.includes(field) || isBox(field))) return false;
  const placeholders = fresh.filter((field) => PLACEHOLDER.test(cells[field])).length;
  if (placeholders > (rows.length < FEWEST_ROWS ? 1 : 0)) return true;
  if (rows.length < FEWEST_ROWS) return false;
  // A row that says "unknown" throughout is still a row.
  if (filled.length > 1 && filled.every((field) => cells[field] === cells[filled[0]])) return false;
  const { words, newLabels } = compare(cells, describeBody(rows, cells.length));
  const namesBlanks = filled.some((field) => field > 0 && above[field] === '');
  const asks = fresh.some((field) => cells[field].endsWith('?'));
  const bracketed = filled.every((field) => /^[([].*[)\]]$/.test(cells[field]));
  return words >= 2 || words + newLabels >= (bracketed ? 1 : namesBlanks || asks ? 2 : 3);
}

/** Whether the record above a header is its upper half, which is so if the lower one cannot name the columns alone. */
function isUpperHalf(upper: string[], lower: string[]): boolean {
  if (upper.length !== lower.length || upper.filter(Boolean).length < 2 || upper.some(isValue)) return false;
  const names = lower.filter(Boolean);
  return (
    lower.some(
      (cell, field) =>
        PLACEHOLDER.test(cell) &&
        upper[field] !== '' &&
        ((upper[0] !== '' && lower[0] === '') || upper[field].endsWith('?')),
    ) ||
    lower.some((cell, field) => field > 0 && cell === '' && upper[field] !== '') ||
    (new Set(names).size < names.length && upper.includes(''))
  );
}

/** A name that stands over several columns gives way to their items, and joins those that need it. */
function joinNames(upper: string[], lower: string[], wanted: Set<string>): string[] {
  let question = '';
  const parts = upper.map((own, field) => {
    question = own || question;
    const item = lower[field] ?? '';
    const spans =
      own === '' ||
      own === upper[field - 1] ||
      own === upper[field + 1] ||
      (upper[field + 1] === '' && !!lower[field + 1]);
    const named = spans && item !== '' && !PLACEHOLDER.test(item) && !wanted.has(own);
    return named ? { name: item, question } : { name: own, question: '' };
  });
  const alike = groupBy(parts, ({ name }) => name);
  return parts.map(({ name, question }) =>
    question && (alike.get(name)!.length > 1 || OTHER_ITEM.test(name)) ? `${question} - ${name}` : name,
  );
}

/** The rows of the header that was found at `position`. It loses none of the `wanted` names that that one row has. */
export function headerRows(records: TextRecord[], position: number, wanted: Set<string>): HeaderRows {
  const found = records[position].cells;
  const keepsWanted = (names: string[]) =>
    found.every((cell) => !wanted.has(cell.trim()) || names.some((name) => name.trim() === cell.trim()));
  const sameWidth = (at: number) => records[at]?.cells.length === found.length;

  const importIds = records.slice(0, position + MOST_ROWS).findIndex(isImportIds);
  if (importIds > 0) {
    const top = sameWidth(importIds - 2) ? importIds - 2 : importIds - 1;
    const first = keepsWanted(records[top].cells) ? top : position;
    return { first, last: importIds, names: records[first].cells };
  }

  const upward = position > 0 && isUpperHalf(trimmed(records[position - 1]), trimmed(records[position]));
  const first = upward ? position - 1 : position;
  const upper = trimmed(records[first]);
  let last = position;
  while (last + 1 < first + MOST_ROWS && sameWidth(last + 1) && continuesHeader(records, last + 1, upper)) last++;
  const names = last > first ? joinNames(upper, trimmed(records[first + 1]), wanted) : found;
  return keepsWanted(names) ? { first, last, names } : { first: position, last, names: found };
}
