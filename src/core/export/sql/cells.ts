// How exported SQL reads a column's cells as prediction does: fills, missing words, booleans and other spellings.
import { hasSteps } from '../../design/features';
import { groupBy } from '../../math/group-by';
import type { Model } from '../../results/model';
import type { CategoryInput, Input, NumberInput, Source } from '../../results/recipe';
import { isFlag } from '../../table/cell-style';
import { MISSING_WORDS } from '../../table/cells';
import { accentForms, labelKey, withoutPadding, withTypesetMarks } from '../../table/labels';
import { codeValues } from '../../table/missing-codes';
import { largestFraction } from '../../table/percents';
import { literal, type Choice, type Dialect } from './dialects';
import { among, numberReader, trimmedText, type SqlColumn } from './numbers';
import { asInTraining, withoutQuotes } from './quotes';
import type { Reader } from './steps';
import { answerWords, booleanLevels, decimalOf, ENGLISH_ANSWERS } from '../stored-cells';

/** The position of a level that training never saw, where it has no effect. */
const UNSEEN = literal(-1);

/** What a missing number is read as where that has a term of its own. No cell is read as it: its exponent is too long. */
export const MISSING_NUMBER = -1e300;

const LETTERS = 'abcdefghijklmnopqrstuvwxyz ';
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));

export const choose = (dialect: Dialect, subject: string, choices: Choice[], otherwise: string): string =>
  choices.length === 0 ? otherwise : dialect.choose(subject, choices, otherwise);

/** A number must be above `floor`, to have a logarithm. */
export function readerOf(source: SqlColumn, model: Model, input: Input, floor: number): Reader {
  return asInTraining(source, model, input, (cell) => {
    if (input.kind === 'number') return numberCell(cell, model, input, floor);
    return input.numeric ? codeCell(cell, model, input) : categoryCell(cell, input, model.recipe.mergeSpellings);
  });
}

/** The same for the result of a formula, which `source.column` names. A number needs no reading. */
export function resultReader(source: SqlColumn, model: Model, input: Input, floor: number): Reader {
  const { dialect, column } = source;
  if (input.kind === 'number') {
    return above(floor, source, input, {
      steps: [],
      value: input.fill === null ? column : `COALESCE(${column}, ${literal(input.fill)})`,
    });
  }
  if (!input.numeric) return categoryCell(source, input, model.recipe.mergeSpellings);
  const fill = fillPosition(input);
  const position = choose(dialect, column, codeChoices(input), input.unseen === 'no-effect' ? UNSEEN : 'NULL');
  return {
    steps: [],
    value: `CASE WHEN ${column} IS NULL THEN ${fill === null ? 'NULL' : literal(fill)} ELSE ${position} END`,
  };
}

/** A column as a formula reads it: a number, or a text in which a level has its own spelling. NULL where it is missing. */
export function sourceReader(source: SqlColumn, model: Model, input: Source): Reader {
  if (input.kind === 'category') return withoutQuotes(source, (bare) => textCell(bare, model, input));
  // A comparison may turn on a number's last digit.
  return asInTraining(source, model, input, (cell) => numberCell(cell, model, input, -Infinity, true));
}

function textCell(source: SqlColumn, model: Model, input: CategoryInput): Reader {
  const { dialect } = source;
  const position = source.name('position');
  const { steps, value } = categoryCell(source, { ...input, unseen: 'unscored' }, model.recipe.mergeSpellings);
  const other = `CASE WHEN NOT ${among(dialect, source.name('lower'), missingTexts(input))} THEN ${source.name('text')} END`;
  if (input.levels.length === 0) return { steps, value: other };
  const levels = input.levels.map((level, at) => `WHEN ${at} THEN ${dialect.text(level)}`);
  return { steps: [...steps, { [position]: value }], value: `CASE ${position} ${levels.join(' ')} ELSE ${other} END` };
}

/** Words in lower case, with what they stand for. As text, a boolean is true or false, or in SQLite 1 or 0. */
function wordsFor(missing: string[], fill: number | null, booleans: [number, number] | null): Map<string, number> {
  const words = new Map<string, number>(fill === null ? [] : missing.map((word) => [word, fill]));
  if (booleans) words.set('false', booleans[0]).set('0', booleans[0]).set('true', booleans[1]).set('1', booleans[1]);
  return words;
}

const chooseByText = (dialect: Dialect, subject: string, values: Map<string, number>, otherwise: string) =>
  choose(
    dialect,
    subject,
    [...values].map(([text, value]) => [dialect.text(text), value]),
    otherwise,
  );

const fillPosition = ({ levels, fill }: CategoryInput) => (fill === null ? null : levels.indexOf(fill));

/** Up to this many columns of numbers, each is read in every form, whether or not training needed that. */
export const MOST_FORMATTED = 200;

export const readsEveryForm = ({ recipe }: Model): boolean =>
  [...recipe.inputs, ...(recipe.formulas?.sources ?? [])].filter((input) => input.kind === 'number' || input.numeric)
    .length <= MOST_FORMATTED;

/** Where not every column can be read in every form, those that needed it in training are, unless they are too many. */
export function formattedColumnsRead({ data: { formattedColumns = [] } }: Model, dialect: Dialect): string[] {
  return formattedColumns.length <= dialect.mostFormatted ? formattedColumns : [];
}

const readNumber = (source: SqlColumn, model: Model, input: Input, everyDigit: boolean) =>
  numberReader(source, {
    decimal: decimalOf(model, input),
    everyDigit,
    everyForm: readsEveryForm(model) || formattedColumnsRead(model, source.dialect).includes(input.name),
    ...(input.kind === 'number' && { unit: input.unit, minusLast: input.minusLast }),
  });

/** The usual words and the input's own codes, in lower case. */
const missingTexts = ({ missingCodes = [] }: Input) => [
  ...new Set([...MISSING_WORDS, ...missingCodes.flatMap(accentForms).map(lowerAscii)]),
];

/** `value`, unless `number` is one of the input's missing-value codes. */
function unlessCode(input: Input, number: string, fill: number | null, value: string): string {
  const tests = codeValues(input.missingCodes).map((code) => `${number} = ${literal(code)}`);
  return tests.length === 0
    ? value
    : `CASE WHEN ${tests.join(' OR ')} THEN ${fill === null ? 'NULL' : literal(fill)} ELSE ${value} END`;
}

/** A number on its input's scale, or NULL where that is in doubt. At the edge of a bin, a division would round otherwise. */
function onScale(input: NumberInput, number: string, text: string, binned: boolean): string {
  const isPercent = `REPLACE(${text}, '%', '') <> ${text}`;
  if (input.percent === 'fraction')
    return `CASE WHEN ${isPercent} THEN ${binned ? 'NULL' : `${number} / 100e0`} ELSE ${number} END`;
  if (input.percent !== 'points') return number;
  return `CASE WHEN ${isPercent} OR ${number} = 0e0 OR ABS(${number}) > ${literal(largestFraction(input))} THEN ${number} END`;
}

function numberCell(source: SqlColumn, model: Model, input: NumberInput, floor: number, exactly = false): Reader {
  const { minimum, maximum } = input;
  // The last digits decide the bin of a value at an edge, and matter where all the values share their first digits.
  const binned = hasSteps(model.recipe, input.name);
  const everyDigit = exactly || binned || maximum - minimum < 1e-3 * Math.abs(maximum);
  const { steps, value: written, text } = readNumber(source, model, input, everyDigit);
  let value = written;
  if (input.percent || input.missingCodes) {
    const read = source.name('read');
    steps.push({ [read]: written });
    value = unlessCode(input, read, input.fill, onScale(input, read, text, binned));
  }
  const words = wordsFor([...missingTexts(input), '.'], input.fill, null);
  if (isFlag(input)) for (const [word, answer] of ENGLISH_ANSWERS) words.set(word, +answer);
  const filled =
    words.size === 0 ? value : `COALESCE(${value}, ${chooseByText(source.dialect, `LOWER(${text})`, words, 'NULL')})`;
  return above(floor, source, input, { steps, value: filled });
}

function above(floor: number, source: SqlColumn, input: NumberInput, { steps, value }: Reader): Reader {
  if (floor === -Infinity) return { steps, value };
  const number = source.name('number');
  const orMissing = input.fill === MISSING_NUMBER ? ` OR ${number} = ${literal(MISSING_NUMBER)}` : '';
  return {
    steps: [...steps, { [number]: value }],
    value: `CASE WHEN ${number} > ${literal(floor)}${orMissing} THEN ${number} END`,
  };
}

const codeChoices = ({ levels }: CategoryInput) =>
  levels.map(Number).flatMap((code, position): Choice[] => (Number.isFinite(code) ? [[literal(code), position]] : []));

/** A category whose levels are numbers. */
function codeCell(source: SqlColumn, model: Model, input: CategoryInput): Reader {
  const { dialect } = source;
  const codes = input.levels.map(Number);
  const everyDigit = codes.some((code) => Number(code.toPrecision(15)) !== code);
  const { steps, value, text } = readNumber(source, model, input, everyDigit);
  const [number, lower] = [source.name('number'), source.name('lower')];
  const missing = [...missingTexts(input), '.'];
  const lenient = input.unseen === 'no-effect';
  // Anything but a word might be a level, in a form of number that SQL does not read.
  const isWord = `${dialect.trim('BOTH', lower, LETTERS)} = '' AND NOT ${among(dialect, lower, missing)}`;
  const words = new Map([
    ...answerWords(input, model.recipe.mergeSpellings),
    ...wordsFor(missing, fillPosition(input), booleanLevels(input)),
  ]);
  const byNumber = unlessCode(
    input,
    number,
    fillPosition(input),
    choose(dialect, number, codeChoices(input), lenient ? UNSEEN : 'NULL'),
  );
  const byWord = chooseByText(dialect, lower, words, lenient ? `CASE WHEN ${isWord} THEN ${UNSEEN} END` : 'NULL');
  return {
    steps: [...steps, { [number]: value, [lower]: `LOWER(${text})` }],
    value: `CASE WHEN ${number} IS NULL THEN ${byWord} ELSE ${byNumber} END`,
  };
}

function categoryCell(source: SqlColumn, input: CategoryInput, mergeSpellings: boolean): Reader {
  const { dialect } = source;
  const [text, lower] = [source.name('text'), source.name('lower')];
  const spellings = mergeSpellings ? [...unpaddedCodes(input.levels), ...otherSpellings(input.levels)] : [];
  const missing = missingTexts(input);
  const answers = answerWords(input, mergeSpellings).filter(
    ([word]) => !isBeyondAscii(word) && !missing.includes(word),
  );
  const loose = new Map([
    ...answers.flatMap(([word, position]) => [word, `${word}.`].map((form) => [form, position] as const)),
    ...spellings
      .map(([spelling, position]) => [lowerAscii(spelling), position] as const)
      .filter(([spelling]) => !missing.includes(spelling)),
    ...wordsFor(missing, fillPosition(input), booleanLevels(input)),
  ]);
  // Engines differ in how they lower letters beyond ASCII, so such a spelling is first matched as it is written.
  const exact = new Map([
    ...spellings.filter(([spelling]) => isBeyondAscii(spelling)),
    ...input.levels
      .map((level, position) => [level, position] as const)
      .filter(([level, position]) => isBeyondAscii(level) || loose.get(level.toLowerCase()) !== position),
  ]);
  // For the same reason, only a text in ASCII is certain to be no spelling of a level.
  const isUnseen =
    `NOT ${among(dialect, lower, missing)} AND ${text} NOT LIKE ${dialect.text("'%")} AND ${text} NOT LIKE ${dialect.text('="%')}` +
    (mergeSpellings && input.levels.some(isDigits) ? ` AND ${dialect.trim('BOTH', text, '0123456789.')} <> ''` : '') +
    (mergeSpellings || missing.some(isBeyondAscii) ? ` AND ${dialect.trim('BOTH', text, ASCII)} = ''` : '');
  const unseen = input.unseen === 'no-effect' ? `CASE WHEN ${isUnseen} THEN ${UNSEEN} END` : 'NULL';
  return {
    steps: [{ [text]: trimmedText(source) }, { [lower]: `LOWER(${text})` }],
    value: chooseByText(dialect, text, exact, chooseByText(dialect, lower, loose, unseen)),
  };
}

const isBeyondAscii = (text: string) => /\P{ASCII}/u.test(text);
const lowerAscii = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

const isDigits = (level: string) => /^\d+(?:\.0+)?$/.test(level);

/** Each code as a number is written, where only one level has those digits. */
function unpaddedCodes(levels: string[]): [string, number][] {
  const codes = [...levels.keys()].filter((at) => isDigits(levels[at]));
  return [...groupBy(codes, (at) => withoutPadding(levels[at]))].flatMap(([digits, positions]) =>
    positions.length === 1 ? [digits, `${digits}.0`].map((form): [string, number] => [form, positions[0]]) : [],
  );
}

/** The usual spellings of each level that shares its key with no other, with the level's position. */
function otherSpellings(levels: string[]): [string, number][] {
  return [...groupBy([...levels.keys()], (at) => labelKey(levels[at]))].flatMap(([key, [position, ...others]]) => {
    if (others.length > 0) return [];
    const capitalised = key.replace(/^./u, (letter) => letter.toUpperCase());
    const own = levels[position].replace(/\.$/, '');
    const forms = [
      key,
      key.toUpperCase(),
      capitalised,
      own,
      own.toLowerCase(),
      own.toUpperCase(),
      withTypesetMarks(own),
    ];
    return [...new Set(forms)]
      .flatMap(accentForms)
      .flatMap((bare) => [bare, `${bare}.`])
      .filter((form) => labelKey(form) === key)
      .map((form): [string, number] => [form, position]);
  });
}
