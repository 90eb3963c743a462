// What reading tells the user about rows that it left out, and cells that it had to interpret.
import { count, counted, list } from '../../format';
import type { Change } from '../../options/change';
import type { Finding, Fix } from '../../results/finding';
import { Shown, type Decimal } from '../../table/cells';
import { areCodes, FEW, isDoubtful, sharedUnit, type Census, type Kind, type Words } from '../../table/kinds';
import type { Layout } from '../../table/layout';
import type { Merge } from '../../table/levels';
import type { Oddities, Oddity } from '../../table/piece';
import { headerPlace, type CategoryColumn, type Column, type Table } from '../../table/table';

const LISTED = 5;
const SHOWN_CHARACTERS = 40;

const quoted = (text: string) => `"${text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}"`;
const some = (items: string[], total = items.length) =>
  total > LISTED ? `${items.slice(0, LISTED).join(', ')} and others` : list(items);
const onLines = (places: { line: number }[], total: number) =>
  `${total === 1 ? 'line' : 'lines'} ${some(
    places.map(({ line }) => String(line + 1)),
    total,
  )}`;
const examples = ({ counts }: Words) => some([...counts.keys()].map(quoted));

const fix = (title: string, change: Change): Fix => ({ title, change });
const readAs = ({ name }: Column, type: 'number' | 'category') =>
  fix(`Read ${name} as ${type === 'number' ? 'numbers' : 'a category'}`, { kind: 'readAs', column: name, type });

/** Why a record is not a row, or may not be the row that was meant. */
export function describeOddity(oddity: Oddity, fields: number, width: number): string {
  return {
    ragged: `This row has ${counted(fields, 'field')}, not ${count(width)}.`,
    unclosed: 'A quote on this line is never closed.',
    header: 'This line repeats the header.',
    swallowing: 'A quoted cell starts here and takes in lines that look like rows.',
  }[oddity];
}

export function rowFindings(oddities: Oddities, { width }: Layout): Finding[] {
  const summaries: [Oddity, (rows: string, lines: string) => string][] = [
    ['ragged', (rows, lines) => `Left out ${rows} with more or fewer fields than ${count(width)}: ${lines}.`],
    ['unclosed', (rows, lines) => `Left out ${rows} with a quote that is never closed: ${lines}.`],
    [
      'swallowing',
      (rows, lines) => `In ${rows}, a quoted cell takes in lines that look like rows. Check the quotes on ${lines}.`,
    ],
    ['header', (_, lines) => `The header is repeated on ${lines}, and was skipped there.`],
  ];
  return summaries.flatMap(([oddity, summary]): Finding[] => {
    const { total, records } = oddities[oddity];
    if (total === 0) return [];
    return [
      {
        code: oddity === 'header' ? 'skipped-lines' : 'ragged-row',
        severity: oddity === 'header' ? 'info' : 'warning',
        message: summary(counted(total, 'row'), onLines(records, total)),
        columns: [],
        places: records.map(({ line, fields }) => ({
          line,
          field: null,
          message: describeOddity(oddity, fields, width),
        })),
        fixes: [],
      },
    ];
  });
}

function about(table: Table, column: Column, rest: Omit<Finding, 'columns' | 'places'> & Partial<Finding>): Finding {
  return { columns: [column.name], places: [headerPlace(table, column)], ...rest };
}

/** Why a column has the kind that it has, where its cells leave room for another. `chosen` if no guess was needed. */
export function kindFindings(table: Table, column: Column, kind: Kind, census: Census, chosen: boolean): Finding[] {
  const { name, field } = column;
  const { words, numbers, shown } = census;
  const findings: Finding[] = [];
  const add = (finding: Parameters<typeof about>[2]) => findings.push(about(table, column, finding));
  if (kind === 'number' && words) {
    add({
      code: 'stray-text',
      severity: 'warning',
      message: `${name} is a number column, so ${counted(words.total, 'cell')} of text (${examples(words)}) ${words.total === 1 ? 'counts' : 'count'} as missing: ${onLines(words.cells, words.total)}.`,
      places: words.cells.map(({ line, text }) => ({
        line,
        field,
        message: `${quoted(text)} is not a number, so this cell of ${name} counts as missing.`,
      })),
      fixes: census.distinctNumbers > FEW ? [] : [readAs(column, 'category')],
    });
  }
  if (kind === 'number' && shown & Shown.point && shown & Shown.comma) {
    const message = `${name} has both decimal points and decimal commas. Each cell was read by the mark that it shows.`;
    add({ code: 'decimal-mark', severity: 'warning', message, fixes: [] });
  }
  if (chosen) return findings;
  const unit = words && sharedUnit(words);
  if (kind === 'mixed' && unit) {
    const message = `${name} has the unit "${unit}" beside its numbers, so it is text. Remove the unit from its cells to use them as numbers.`;
    add({ code: 'stray-text', severity: 'warning', message, fixes: [readAs(column, 'category')] });
  } else if (kind === 'mixed' && words) {
    add({
      code: 'stray-text',
      severity: words.counts.size > FEW ? 'info' : 'warning',
      message: `${name} mixes ${counted(numbers, 'number')} with ${counted(words.total, 'cell')} of text (${examples(words)}), too many to count as missing. To use it, name it in "numeric" or "categorical".`,
      fixes: [readAs(column, 'number'), readAs(column, 'category')],
    });
  } else if (kind === 'category' && numbers > (words?.total ?? 0)) {
    const cause =
      areCodes(census) || !words
        ? 'has digits with leading zeros, which are codes'
        : `holds ${examples(words)} beside its numbers`;
    add({
      code: 'codes',
      severity: 'info',
      message: `${name} ${cause}, so it is a category.`,
      fixes: [readAs(column, 'number')],
    });
  }
  return findings;
}

export function codeLikeMissing(table: Table, column: CategoryColumn): Finding[] {
  const level = column.levels.indexOf('NA');
  if (level < 0) return [];
  const message = `NA is a level of ${column.name} (${counted(column.counts[level], 'row')}), since its other cells are two-letter codes too. If it means missing, leave those cells blank.`;
  return [about(table, column, { code: 'codes', severity: 'info', message, fixes: [] })];
}

export function mergeFinding(table: Table, column: Column, merges: Merge[]): Finding {
  const described = merges
    .slice(0, LISTED)
    .map(([level, ...others]) => `${some(others.map(quoted))} as ${quoted(level)}`);
  const more = merges.length > LISTED ? `; and ${count(merges.length - LISTED)} more` : '';
  return about(table, column, {
    code: 'merged-spellings',
    severity: 'info',
    message: `Spellings in ${column.name} were merged, reading ${described.join('; ')}${more}.`,
    fixes: [fix('Keep spellings apart', { kind: 'set', options: { mergeSpellings: false } })],
  });
}

/** For a file in which no cell proves the decimal mark. Nobody doubts 5.123 in a file with commas between its cells. */
export function decimalFindings(table: Table, columns: { column: Column; census: Census }[]): Finding[] {
  const { separator, decimal } = table.format;
  const doubtful = columns.filter(({ census }) =>
    separator === ',' ? census.shown & Shown.doubtfulComma : isDoubtful(census),
  );
  if (doubtful.length === 0) return [];
  const mark: Decimal = doubtful[0].census.shown & Shown.doubtfulComma ? ',' : '.';
  const other = decimal === '.' ? ',' : '.';
  const names = doubtful.map(({ column }) => column.name);
  const [taken, left] = mark === decimal ? ['a decimal', 'a thousands'] : ['a thousands', 'a decimal'];
  return [
    {
      code: 'decimal-mark',
      severity: mark === decimal ? 'info' : 'warning',
      message: `In ${some(names)}, the "${mark}" of a number such as 5${mark}123 was read as ${taken} mark. If it is ${left} mark, set "decimal" to "${other}".`,
      columns: names.slice(0, FEW),
      places: doubtful.slice(0, FEW).map(({ column }) => headerPlace(table, column)),
      fixes: [fix(`Read "${mark}" as ${left} mark`, { kind: 'set', options: { decimal: other } })],
    },
  ];
}
