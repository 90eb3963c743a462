// Reading one cell as a date, with or without a time of day.
import { detached, isMissing } from './cells';
import { Form, fullYear, HOUR, NO_DATE, stampOf } from './stamps';

const YEAR = String.raw`(?<year>(?:1[6-9]|2[01])\d\d)`;
const ANY_YEAR = String.raw`'?(?<year>(?:1[6-9]|2[01])?\d\d)`;
const MONTH = String.raw`(?<month>\d\d?)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er)?`;
const NAME = String.raw`(?<name>\p{L}{3,12})\.?`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |\p{L}{2,12}\.?, )?`;
const DAY_FORMS = [
  String.raw`${YEAR}[-/.] ?${MONTH}[-/.] ?${DAY}\.?`,
  String.raw`(?<one>\d\d?)[-/.] ?(?<other>\d\d?)[-/.] ?${ANY_YEAR}\.?`,
  String.raw`${YEAR}(?<month>[01]\d)(?<day>[0-3]\d)`,
  String.raw`${YEAR}[-/m](?<month>0[1-9]|1[0-2])`,
  String.raw`(?<month>0?[1-9]|1[0-2])[-/]${YEAR}`,
  String.raw`${YEAR} ?[年년] ?${MONTH} ?[月월](?: ?${DAY} ?[日号일])?`,
  String.raw`${YEAR}[- ]?q(?<quarter>[1-4])`,
  String.raw`q(?<quarter>[1-4])[-/ ]${YEAR}`,
  String.raw`${DAY}\.?(?: de | of |[-/ ])?${NAME},?(?: de |[-/ ])?${ANY_YEAR}`,
  String.raw`${NAME}[-/ ] ?(?:${DAY}(?:, ?|[-/ ]))?${ANY_YEAR}`,
  String.raw`${YEAR}[-/ ]${NAME}(?:[-/ ]${DAY})?`,
];
/** The forms of a date without a time, to be matched with the flags `iu`. */
export const DAY_PATTERNS = DAY_FORMS.map((form) => `^${WEEKDAY}${form}$`);
const LANGUAGES = ['de', 'de-AT', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb', 'pl', 'cs', 'tr', 'ru', 'id'];
export const ENGLISH_MONTHS =
  'january february march april may june july august september october november december'.split(' ');

/** From the hour on. The zone is a name, an offset, or both; Unix writes the year after it. */
const CLOCK =
  /(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?:\s?([ap])\.? ?m\b\.?)?(?: ?([a-z]{1,4}))?(?: ?([+-])(\d\d?):?(\d\d)?)?(?: ?[([].*[)\]]| [a-z]{3,4})?( \d{4})?$/iy;
/** What may stand between a date and its time. Chinese and Korean put the half of the day there. */
const JOINT = /(?:(?<=\d)[T_:]|,? +(?:at |- )?)?(上午|下午|오전|오후)? ?$/u;
/** Hours east of UTC. Any other name is taken as UTC, which keeps the order of a column in one zone. */
const ZONES: Record<string, number | undefined> = {
  EST: -5,
  EDT: -4,
  CST: -6,
  CDT: -5,
  MST: -7,
  MDT: -6,
  PST: -8,
  PDT: -7,
  BST: 1,
  CET: 1,
  CEST: 2,
  EET: 2,
  EEST: 3,
  JST: 9,
  AEST: 10,
  AEDT: 11,
};
const AFTERNOON = new Set(['p', 'P', '下午', '오후']);
/** Without being told that a column holds dates, this share of its cells must be dates. */
export const DATE_SHARE = 0.9;
const JUDGED_CELLS = 200;
const REMEMBERED_DAYS = 50_000;

// Both take some milliseconds to make, which most files are spared.
let patterns: RegExp[] | undefined;
let foreignMonths: Map<string, number> | undefined;

function monthsInOtherLanguages(): Map<string, number> {
  const months = new Map([['mrz', 3]]);
  for (const language of LANGUAGES) {
    for (const month of ['long', 'short'] as const) {
      // Beside a day, some languages bend the month's name.
      const format = new Intl.DateTimeFormat(language, { month, day: 'numeric', timeZone: 'UTC' });
      for (let i = 0; i < 12; i++) {
        const { value } = format.formatToParts(Date.UTC(2001, i)).find(({ type }) => type === 'month')!;
        months.set(value.toLowerCase().replace('.', ''), i + 1);
      }
    }
  }
  return months;
}

/** From 1 to 12, or 0 for a word that is no month. */
function monthNamed(name: string): number {
  const word = name.toLowerCase();
  const english = ENGLISH_MONTHS.findIndex((month) => month.startsWith(word)) + 1;
  return english || ((foreignMonths ??= monthsInOtherLanguages()).get(word) ?? 0);
}

/** The stamp of a date without a time. A month or a quarter stands for its first day. */
function readDay(text: string): number {
  patterns ??= DAY_PATTERNS.map((pattern) => new RegExp(pattern, 'iu'));
  const composed = text.normalize();
  for (const pattern of patterns) {
    const parts: Record<string, string | undefined> | undefined = pattern.exec(composed)?.groups;
    if (!parts) continue;
    const { one, other, name, quarter, day = 1 } = parts;
    const year = Number(parts.year);
    if (one) return stampOf(year < 100 ? Form.shortYear : Form.yearLast, year, Number(one), Number(other));
    const month = name ? monthNamed(name) : quarter ? 3 * Number(quarter) - 2 : Number(parts.month);
    if (month > 0) return stampOf(Form.yearFirst, fullYear(year), month, Number(day));
  }
  return NO_DATE;
}

/** Milliseconds after midnight in UTC, or NaN for a time that no clock shows. */
function readClock(match: RegExpExecArray, halfBefore: string | undefined): number {
  const { 1: hours, 2: minutes, 3: seconds, 4: half = halfBefore, 5: zone, 6: sign } = match;
  const hour = half ? (+hours % 12) + (AFTERNOON.has(half) ? 12 : 0) : +hours;
  const second = seconds ? +(seconds[2] === ',' ? seconds.replace(',', '.') : seconds) : 0;
  const local = hour * HOUR + +minutes * 60_000 + Math.round(second * 1000);
  const east = sign ? +(sign + '1') * (+match[7] + +(match[8] ?? 0) / 60) : zone ? (ZONES[zone] ?? 0) : 0;
  const possible = +hours <= 24 && local <= 24 * HOUR && +minutes < 60 && second < 61 && Math.abs(east) <= 14;
  return possible ? local - Math.round(east * HOUR) : NaN;
}

const isDigit = (text: string, position: number) => text[position] >= '0' && text[position] <= '9';

/** A column has far fewer days than times, so each day is read once. */
const knownDays = new Map<string, { stamp: number; half?: string }>();

function dayBefore(text: string, year = '') {
  let day = knownDays.get(text + year);
  if (!day) {
    if (knownDays.size === REMEMBERED_DAYS) knownDays.clear();
    const joint = JOINT.exec(text)!;
    day = { stamp: readDay(text.slice(0, joint.index) + year), half: joint[1] };
    knownDays.set(detached(text + year), day);
  }
  return day;
}

/** The stamp of a trimmed cell. */
export function readDate(text: string): number {
  if (text.length < 6 || text.length > 80) return NO_DATE;
  let colon = text.indexOf(':');
  if (colon < 0) {
    const spelled = withColons(text);
    return spelled === text ? dayBefore(text).stamp : readDate(spelled);
  }
  // Web servers and SAS put a colon between the year and the hour too.
  if (isDigit(text, colon - 2) && isDigit(text, colon - 3)) colon = text.indexOf(':', colon + 1);
  const start = (CLOCK.lastIndex = Math.max(0, colon - (isDigit(text, colon - 2) ? 2 : 1)));
  const match = CLOCK.exec(text);
  if (!match) return NO_DATE;
  const { stamp, half } = dayBefore(text.slice(0, start), match[9]);
  const clock = readClock(match, half);
  return stamp === NO_DATE || Number.isNaN(clock) ? NO_DATE : stamp + clock;
}

/** Rewrites the times that have no colon: 20240131T0930, 9时30分 and 9 AM. */
function withColons(text: string): string {
  return text
    .replace(/^(\d{8})[T_ ]?(\d\d)(\d\d)(\d\d)?(?!\d)/, (_, day, h, m, s = '00') => `${day}T${h}:${m}:${s}`)
    .replace(/(\d\d?)[时時点](?:(\d\d)分(?:(\d\d)秒)?)?$/, (_, h, m = '00', s = '00') => `${h}:${m}:${s}`)
    .replace(/ (\d\d?) ?([ap]m)$/i, ' $1:00 $2');
}

/** A time of day, or a day and a month: they are no measurements, but have no place in time either. */
function isPartOfDate(text: string): boolean {
  CLOCK.lastIndex = 0;
  const month = /^\d\d?-([a-z]{3,9})$/i.exec(text)?.[1];
  return month ? ENGLISH_MONTHS.some((name) => name.startsWith(month.toLowerCase())) : CLOCK.test(text);
}

/** A date, a time of day, or both. Eight bare digits are a number. */
export function isDate(text: string): boolean {
  return /\d\d/.test(text) && /\D/.test(text) && (isPartOfDate(text) || readDate(text) !== NO_DATE);
}

/** The share of dates among a column's distinct cells, or among its rows, judged on an even spread of the cells. */
export function dateShare(cells: string[], counts?: ArrayLike<number>): number {
  const step = Math.ceil(cells.length / JUDGED_CELLS);
  let dates = 0;
  let judged = 0;
  for (let i = 0; i < cells.length; i += step) {
    judged += counts?.[i] ?? 1;
    if (isDate(cells[i])) dates += counts?.[i] ?? 1;
  }
  return dates && dates / judged;
}

/** Either way of counting will do: one bad word may fill many rows, and a few months may stand beside a few slips. */
export function areDates(cells: string[], counts?: ArrayLike<number>): boolean {
  const share = dateShare(cells);
  return share >= DATE_SHARE || (share > 0 && dateShare(cells, counts) >= DATE_SHARE);
}

/** The stamp of any cell, or NaN for a missing one. */
export function stampOfCell(cell: string): number {
  const stamp = readDate(cell.trim());
  return stamp === NO_DATE && isMissing(cell) ? NaN : stamp;
}
