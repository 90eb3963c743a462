import { describe, expect, test } from 'vitest';
import { formatTime, timesOf } from '../../../src/core/table/times';
import { tableOf } from '../../support/table';

function read(cells, order?, named?) {
  const table = tableOf(`y,when\n${cells.map((cell, row) => `${row % 2},"${cell}"\n`).join('')}`);
  return timesOf(table, table.columns[1], order, named);
}
const shown = (times) => Array.from<number>(times.values).map((time) => (Number.isNaN(time) ? null : formatTime(time)));
const january = (write) => Array.from({ length: 28 }, (_, day) => write(String(day + 1).padStart(2, '0')));

describe('a cell', () => {
  test.each([
    ['2024-01-31', '2024-01-31'],
    ['2024/1/5', '2024-01-05'],
    ['2024. 1. 5.', '2024-01-05'],
    ['2024-01-31T09:30:15.25Z', '2024-01-31T09:30:15.250Z'],
    ['2024-01-31 09:30:15,123456', '2024-01-31T09:30:15.123Z'],
    ['2024-01-31 00:30:00+05:30', '2024-01-30T19:00Z'],
    ['2024-01-31 23:30:00 -0800', '2024-02-01T07:30Z'],
    ['2024-01-31 23:30:00-08', '2024-02-01T07:30Z'],
    ['2024-01-31T10:00+01:00[Europe/Paris]', '2024-01-31T09:00Z'],
    ['2024-01-31 24:00', '2024-02-01'],
    ['20240131T093015Z', '2024-01-31T09:30:15Z'],
    ['20240131', '2024-01-31'],
    ['20240131093015', '2024-01-31T09:30:15Z'],
    ['31.01.2024 9:05', '2024-01-31T09:05Z'],
    ['31-01-24', '2024-01-31'],
    ['1/31/98', '1998-01-31'],
    ['98/01/31', '1998-01-31'],
    ['1/31/2024 12:05 AM', '2024-01-31T00:05Z'],
    ['1/31/2024, 12:05:09\u202FPM', '2024-01-31T12:05:09Z'],
    ['1/31/2024 3:05 p.m. EST', '2024-01-31T20:05Z'],
    ['Jan 31, 2024 3 PM', '2024-01-31T15:00Z'],
    ['Wednesday, January 31st, 2024 at 3:05pm', '2024-01-31T15:05Z'],
    ['31-Jan-24', '2024-01-31'],
    ['31JAN2024:09:30:15', '2024-01-31T09:30:15Z'],
    ['31/Jan/2024:09:30:15 +0100', '2024-01-31T08:30:15Z'],
    ['Wed, 31 Jan 2024 09:30:15 GMT', '2024-01-31T09:30:15Z'],
    ['Wed Jan 31 10:00:00 PST 2024', '2024-01-31T18:00Z'],
    ['Wed Jan  3 10:00:00 +0000 2024', '2024-01-03T10:00Z'],
    ['Wed Jan 31 2024 10:00:00 GMT+0100 (Central European Standard Time)', '2024-01-31T09:00Z'],
    ['2024-Sept-05', '2024-09-05'],
    ['3. März 2024', '2024-03-03'],
    ['1er août 2024', '2024-08-01'],
    ['5 de enero de 2024', '2024-01-05'],
    ['5 января 2024', '2024-01-05'],
    ['2024-02', '2024-02-01'],
    ['2/2024', '2024-02-01'],
    ['Dec-11', '2011-12-01'],
    ['March 2024', '2024-03-01'],
    ['2024Q3', '2024-07-01'],
    ['2024年1月31日', '2024-01-31'],
    ['2024年2月', '2024-02-01'],
    ['2024年1月31日 9时30分', '2024-01-31T09:30Z'],
    ['2024/1/31 下午3:05:00', '2024-01-31T15:05Z'],
  ])('%s', (cell, iso) => {
    expect(read([cell, cell, cell])?.values[0]).toBe(Date.parse(iso));
  });

  test.each(['2023-02-29', '2024-04-31', '2024-13-01', '2024-01-00', '2024-01-05 25:00', '2024-01-05 9:60', 'soon'])(
    '%s is unreadable, and leaves its column one of dates',
    (cell) => {
      const times = read([...january((day) => `2024-01-${day}`), cell, '', '2024-02-29']);
      expect(times).toMatchObject({ unreadable: [28], order: null, ambiguous: false });
      expect(shown(times).slice(27)).toEqual(['2024-01-28', null, null, '2024-02-29']);
    },
  );
});

describe('the order of day and month', () => {
  test('is decided by any cell that allows only one', () => {
    const dayFirst = read(['03/04/2024', '13/04/2024']);
    expect(dayFirst).toMatchObject({ order: 'day-first', ambiguous: false });
    expect(shown(dayFirst)).toEqual(['2024-04-03', '2024-04-13']);
    expect(shown(read(['03/04/2024', '04/13/2024']))).toEqual(['2024-03-04', '2024-04-13']);
  });

  test('follows most cells where they disagree', () => {
    const times = read(['13/04/2024', '14/04/2024', '04/15/2024']);
    expect(times).toMatchObject({ order: 'day-first', unreadable: [2] });
  });

  test('is a guess where no cell decides, unless it is given', () => {
    const cells = ['03/04/2024', '05/06/2024'];
    expect(read(cells)).toMatchObject({ order: 'month-first', ambiguous: true });
    expect(read(['03.04.2024', '05.06.2024'])).toMatchObject({ order: 'day-first', ambiguous: true });
    expect(read(['01/04/2024', '01/05/2024'])).toMatchObject({ order: 'day-first', ambiguous: true });
    expect(read(['01/01/2023', '01/01/2024'])).toMatchObject({ ambiguous: false });
    expect(read(cells, 'day-first')).toMatchObject({ order: 'day-first', ambiguous: false });
    expect(shown(read(cells, 'day-first'))).toEqual(['2024-04-03', '2024-06-05']);
  });

  test('does not arise where a short year comes first', () => {
    const times = read(january((day) => `24/01/${day}`));
    expect(times?.order).toBeNull();
    expect(shown(times)).toEqual(january((day) => `2024-01-${day}`));
    expect(shown(read(january((day) => `${day}/01/24`)))).toEqual(january((day) => `2024-01-${day}`));
  });
});

describe('a column', () => {
  test.each([
    [['red', 'green']],
    [['09:30', '10:45']],
    [['1.5', '2024']],
    [['20240131', '20249999', '31415926']],
    [['1706693400', '1706693401']],
  ])('of %j holds no dates', (cells) => {
    expect(read(cells)).toBeNull();
  });

  test('of digit dates may have a placeholder', () => {
    expect(read([...january((day) => `202401${day}`), '20249999'])?.unreadable).toEqual([28]);
  });

  test('of a few months may have a few slips', () => {
    const times = read([...january(() => '2024-01'), ...january(() => '2024-02'), 'TBD', 'later']);
    expect(times?.unreadable).toEqual([56, 57]);
  });

  test('of more timestamps than are kept as text still has its times', () => {
    const expected = Float64Array.from({ length: 400_000 }, (_, row) => Date.UTC(2024, 0, 1, 0, 0, 61 * row));
    const cells = Array.from(expected, (time) =>
      new Date(time).toISOString().replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, '$3/$2/$1 $4'),
    );
    for (const row of [5, 399_000]) {
      cells.splice(row, 2, 'NA', '31/02/2024 10:00:00');
      expected.fill(NaN, row, row + 2);
    }
    // Blank lines leave gaps between the pieces, which have to be closed.
    const table = tableOf(`y,when\n${cells.map((cell, row) => `1,${cell}\n${row % 999 ? '' : '\n'}`).join('')}`);
    expect(table.columns[1].kind).toBe('text');
    const { values, ...rest } = timesOf(table, table.columns[1])!;
    expect(rest).toEqual({ order: 'day-first', ambiguous: false, unreadable: [6, 399_001] });
    expect(expected.findIndex((time, row) => !Object.is(time, values[row]))).toBe(-1);
  });

  test('that is named as the time holds dates however many cells are bad', () => {
    const cells = ['2024-01-31', 'spring', 'later', '2024-02-01'];
    expect(read(cells)).toBeNull();
    expect(read(cells, undefined, true)?.unreadable).toEqual([1, 2]);
    expect(read(['spring', 'later'], undefined, true)).toBeNull();
  });
});

test('a time is written no finer than it is', () => {
  const times = ['2024-01-31', '2024-01-31T09:30Z', '2024-01-31T09:00:15Z'].map(Date.parse);
  expect(times.map(formatTime)).toEqual(['2024-01-31', '2024-01-31 09:30', '2024-01-31 09:00:15']);
});
