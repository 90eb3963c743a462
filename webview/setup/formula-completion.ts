// What could be typed next in a formula: a column, a function, or a level of the column that is being compared.
import { FUNCTION_NAMES, FUNCTIONS, writtenName, writtenText } from '../../src/core/formulas/words';
import type { ColumnSummary } from '../../src/core/results/report';

export interface Completion {
  kind: 'column' | 'function' | 'level';
  label: string;
  detail: string;
  /** It takes the place of the text between `from` and `to`. */
  text: string;
  from: number;
  to: number;
}

const MOST_OFFERED = 8;

/** The quoted names and texts of a formula. The last may still be open. */
const QUOTED = /`[^`]*`?|"[^"]*"?|'[^']*'?/g;
const WORD_END = /[\p{L}\p{M}\p{Nd}_.]*$/u;
const WORD_START = /^[\p{L}\p{M}\p{Nd}_.]*/u;
/** A column, and then a sign of equality or the start of a list. */
const COMPARED = /(?:`([^`]+)`|([\p{L}\p{M}\p{Nd}_.]+))\s*(?:[=!]=?|<>|(?:not\s+)?\bin\s*\([^()]*)\s*$/iu;
/** After a value comes an operator, such as "and", and no name. */
const AFTER_VALUE = /(?<!\b(?:and|or|not|in|between))(?<=[\p{L}\p{Nd}_)`"'])\s+$/iu;
/** So much of the text before the caret is looked at. */
const REACH = 300;

/** Those that start with what was typed come first, and then those that hold it. */
function matching(offers: Completion[], typed: string): Completion[] {
  const at = ({ label }: Completion) => label.toLowerCase().indexOf(typed.toLowerCase());
  const within = offers.filter((offer) => at(offer) > 0 && offer.kind !== 'function' && typed.length > 1);
  return [...offers.filter((offer) => at(offer) === 0), ...within].slice(0, MOST_OFFERED);
}

const kindOf = ({ kind, dates }: ColumnSummary) => (dates ? 'dates' : kind === 'number' ? 'numbers' : 'text');

/** Unless they are `asked` for, there are none until something is typed, and none once it is a whole name. */
export function completions(formula: string, caret: number, columns: ColumnSummary[], asked = false): Completion[] {
  const isClosed = (piece: string) => piece.length > 1 && piece.endsWith(piece[0]);
  const quoted = [...formula.matchAll(QUOTED)].find(
    ({ 0: piece, index }) => index < caret && caret < index + piece.length + +!isClosed(piece),
  );
  const near = (end: number) => formula.slice(Math.max(0, end - REACH), end);
  const from = quoted?.index ?? caret - WORD_END.exec(near(caret))![0].length;
  const typed = formula.slice(from + +!!quoted, caret);
  const wordEnd = caret + WORD_START.exec(formula.slice(caret))![0].length;
  const to = quoted && isClosed(quoted[0]) ? quoted.index + quoted[0].length : wordEnd;
  const offer = (kind: Completion['kind'], label: string, detail: string, text: string) => ({
    kind,
    label,
    detail,
    text,
    from,
    to,
  });

  if (quoted && quoted[0][0] !== '`') {
    const [, backticked, plain] = COMPARED.exec(near(from)) ?? [];
    const levels = columns.find(({ name, dates }) => name === (backticked ?? plain) && !dates)?.levels?.names ?? [];
    return matching(
      levels.map((level) => offer('level', level, '', writtenText(level))),
      typed,
    );
  }
  if (!quoted && !asked && (!/^[\p{L}_]/u.test(typed) || AFTER_VALUE.test(near(from)))) return [];
  const names = columns.map((column) => offer('column', column.name, kindOf(column), writtenName(column.name)));
  if (!asked && names.some(({ text }) => text === formula.slice(from, to))) return [];
  const functions = FUNCTION_NAMES.map((name) => offer('function', name, `(${FUNCTIONS[name].takes})`, `${name}(`));
  return matching(quoted ? names : [...names, ...functions], typed);
}
