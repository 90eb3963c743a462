// Codes that were read as missing, values that may be such codes, and blanks that were not read as missing.
import { counted, list } from '../../format';
import { setting } from '../../options/fixes';
import type { Options } from '../../options/options';
import type { Finding, Fix } from '../../results/finding';
import { quoted } from '../../table/cells';
import { FEW, type Words } from '../../table/kinds';
import { headerPlace, type Column, type NumberColumn, type Table } from '../../table/table';
import { firstFew, LISTED } from './wording';

const listing = (title: string, { name }: Column, codes: string[]): Fix => ({
  title,
  change: { kind: 'missingCodes', column: name, codes },
});

const shown = (code: string) => (/^-?\d/.test(code) ? code : quoted(code));

/** `guessed` says that no option or model listed the codes. */
export function codesAsMissing(column: Column, found: Words | null, guessed: boolean): Finding[] {
  if (!found) return [];
  const { name, field } = column;
  const codes = firstFew([...found.counts.keys()].map(shown));
  const are = found.counts.size === 1 ? 'is a missing-value code' : 'are missing-value codes';
  return [
    {
      code: 'missing-code',
      severity: 'info',
      message: `In ${name}, ${codes} ${are}, so ${counted(found.total, 'cell counts', 'cells count')} as missing.`,
      more: 'More codes were read as missing',
      columns: [name],
      places: found.cells.map(({ line, text }) => ({
        line,
        field,
        message: `${shown(text)} is a missing-value code, so this cell of ${name} counts as missing.`,
      })),
      fixes: guessed ? [listing(`Keep ${codes} in ${name}`, column, [])] : [],
    },
  ];
}

/** One finding for the whole table, with a fix for each column and one for all. `listed` are the options' own codes. */
export function possibleCodes(
  table: Table,
  suspects: { column: Column; possibleCodes: number[] }[],
  listed: Options['missingCodes'] = [],
): Finding[] {
  if (suspects.length === 0) return [];
  const shownSuspects = suspects.slice(0, FEW);
  const clauses = shownSuspects.map(({ column, possibleCodes: codes }) => {
    const cells = (column as NumberColumn).values.filter((value) => codes.includes(value)).length;
    return `${codes.join(' or ')} in ${column.name} (${counted(cells, 'row')})`;
  });
  const entries = suspects.map(({ column, possibleCodes: codes }) => ({
    column: column.name,
    codes: [...(column.missingCodes ?? []), ...codes.map(String)],
  }));
  const each = suspects
    .slice(0, LISTED)
    .map(({ column, possibleCodes: codes }, at) =>
      listing(`Read ${codes.join(' and ')} in ${column.name} as missing`, column, entries[at].codes),
    );
  const all = [...listed.filter(({ column }) => !entries.some((entry) => entry.column === column)), ...entries];
  return [
    {
      code: 'possible-missing-code',
      severity: 'info',
      message: `Some values lie far from the others, and were kept: ${firstFew(clauses)}. If they mean unknown, read them as missing.`,
      columns: suspects.map(({ column }) => column.name),
      places: shownSuspects.map(({ column }) => headerPlace(table, column)),
      fixes: [
        ...(suspects.length > 1 ? [setting('Read all of these as missing', { missingCodes: all })] : []),
        ...each,
      ],
    },
  ];
}

export function tickBoxes(table: Table, columns: Column[]): Finding[] {
  if (columns.length === 0) return [];
  const names = columns.map(({ name }) => name);
  const have = names.length === 1 ? 'has one value' : 'each have one value';
  return [
    {
      code: 'tick-box',
      severity: 'info',
      message: `${list(names)} ${have} or a blank, like a box on a form, so a blank was read as not ticked.`,
      columns: names,
      places: columns.slice(0, FEW).map((column) => headerPlace(table, column)),
      fixes: columns.slice(0, LISTED).map((column) => listing(`Read blanks in ${column.name} as missing`, column, [])),
    },
  ];
}
