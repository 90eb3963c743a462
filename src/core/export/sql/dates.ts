// Reads a date in SQL as table/dates.ts reads it, in the forms that have only digits: 2024-01-31, 31.1.24, 2024-01 and
// 20240131, with any time of day after them. A database's own dates turn into the first. Any other form gives NULL.
import type { TextSource } from '../../results/recipe';
import type { Dialect } from './dialects';
import { DIGITS } from './numbers';
import { sqlOperations, type Share } from './operations';

export function sqlDate(dialect: Dialect, share: Share, cell: string, order: NonNullable<TextSource['dates']>) {
  /** The digits at the start of a text, the character after them, and all from that character on. */
  function leading(text: string) {
    const rest = share(dialect.trim('LEADING', text, DIGITS));
    const length = `(LENGTH(${text}) - LENGTH(${rest}))`;
    const value = share(dialect.asNumber(`CASE WHEN ${length} BETWEEN 1 AND 4 THEN SUBSTR(${text}, 1, ${length}) END`));
    return { value, length, mark: `SUBSTR(${rest}, 1, 1)`, rest };
  }

  const isDigits = `${dialect.trim('BOTH', cell, DIGITS)} = ''`;
  const text = share(
    `CASE WHEN LENGTH(${cell}) = 8 AND ${isDigits} THEN SUBSTR(${cell}, 1, 4) || '-' || SUBSTR(${cell}, 5, 2) || '-' || SUBSTR(${cell}, 7) ` +
      `WHEN LENGTH(${cell}) = 7 AND (${cell} LIKE '____-__' OR ${cell} LIKE '____/__') THEN ${cell} || '-01' ` +
      `WHEN LENGTH(${cell}) BETWEEN 6 AND 80 THEN ${cell} END`,
  );
  const first = leading(text);
  const second = leading(share(`SUBSTR(${first.rest}, 2)`));
  const third = leading(share(`SUBSTR(${second.rest}, 2)`));
  const clock = share(`UPPER(SUBSTR(${third.rest}, 2))`);
  const isDate =
    `${first.mark} IN ('-', '/', '.') AND ${second.mark} IN ('-', '/', '.') AND ${second.length} <= 2 ` +
    `AND (${third.rest} = '' OR ${third.mark} IN (' ', 'T') AND (${clock} LIKE '_:__%' OR ${clock} LIKE '__:__%'))`;

  const fullYear = ({ value, length }: typeof first) =>
    `CASE WHEN ${length} = 2 THEN ${value} + CASE WHEN ${value} < 50 THEN 2000 ELSE 1900 END ` +
    `WHEN ${length} = 4 AND ${value} BETWEEN 1600 AND 2199 THEN ${value} END`;
  const yearFirst = share(
    `CASE WHEN NOT (${isDate}) THEN NULL WHEN ${first.length} = 4 AND ${third.length} <= 2 THEN 1 ` +
      (order === 'year-first' ? `WHEN ${first.length} = 2 AND ${third.length} = 2 THEN 1 ` : '') +
      (order === 'day-first' || order === 'month-first' ? `WHEN ${first.length} <= 2 THEN 0 END` : 'END'),
  );
  const either = (ifFirst: string, ifLast: string) =>
    `CASE ${yearFirst} WHEN 1 THEN ${ifFirst} WHEN 0 THEN ${ifLast} END`;
  const [month, day] = order === 'day-first' ? [second, first] : [first, second];
  const days = share(
    sqlOperations(dialect, share).date(
      either(fullYear(first), fullYear(third)),
      either(second.value, month.value),
      either(third.value, day.value),
    ),
  );

  /** NULL for a time with a zone other than UTC. */
  function hour(): string {
    const { value } = leading(clock);
    const after = share(`REPLACE(${dialect.trim('LEADING', clock, `${DIGITS}:.,`)}, ' ', '')`);
    const ofHalf = `CASE WHEN ${value} = 12 THEN 0 WHEN ${value} < 12 THEN ${value} END`;
    const read =
      `CASE WHEN ${third.rest} = '' THEN 0 WHEN ${after} = 'AM' THEN ${ofHalf} WHEN ${after} = 'PM' THEN 12 + ${ofHalf} ` +
      `WHEN ${value} < 24 AND (${after} IN ('', 'Z', 'UTC') OR ${after} IN ('+00', '+0000', '+00:00')) THEN ${value} END`;
    return dialect.asNumber(`CASE WHEN ${days} IS NOT NULL THEN ${read} END`);
  }

  return { days, hour };
}
