const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|' +
  String.raw`(?:nov|dec)(?:ember)?)\.?`;
const DAY = String.raw`(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:1[6-9]|2[01])\d\d`;
const TIME = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?(?: ?(?:[a-z]{1,4}|[+-]\d\d(?::?\d\d)?))?`;
const DATES = [
  String.raw`${YEAR}[-/.]\d\d?[-/.]${DAY}`,
  String.raw`${YEAR}[-/](?:0\d|1[0-2])`,
  String.raw`${YEAR}年\d\d?月(?:\d\d?日)?`,
  String.raw`${YEAR}[01]\d[0-3]\dT\d{4,6}Z?`,
  String.raw`${DAY}[-/.] ?${DAY}[-/.] ?(?:${YEAR}|\d\d)`,
  String.raw`(?:0?\d|1[0-2])/${YEAR}`,
  String.raw`${DAY}\.?[- /]?${MONTH},?[- /]?(?:${YEAR}|\d\d)`,
  String.raw`${DAY}\.? \p{L}{3,10}\.? ${YEAR}`,
  String.raw`${MONTH}[- /](?:${DAY},?[- /])?(?:${YEAR}|\d\d)`,
  String.raw`${DAY}-${MONTH}`,
  String.raw`${MONTH} +${DAY} ${TIME} ${YEAR}`,
];
const WEEKDAY = '(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ';
const DATE = new RegExp(`^(?:(?:${WEEKDAY})?(?:${DATES.join('|')})(?:(?:T|,? +)${TIME})?|${TIME})$`, 'iu');
const JUDGED_LEVELS = 200;

/** A date, a time of day, or both. */
export function isDate(text: string): boolean {
  // The large pattern takes some milliseconds to compile, which most files are spared.
  return /\d\d/.test(text) && DATE.test(text);
}

/** Whether nine in ten of a column's distinct cells are dates, judged on an even spread of them. */
export function areDates(levels: string[]): boolean {
  const step = Math.ceil(levels.length / JUDGED_LEVELS);
  const judged = levels.filter((_, level) => level % step === 0);
  return judged.length > 0 && judged.filter(isDate).length >= 0.9 * judged.length;
}
