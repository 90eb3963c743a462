/** Full-width letters, digits and signs, as East Asian keyboards type them, become the ASCII ones. */
export function narrowed(text: string): string {
  return text.replaceAll(/[\uFF01-\uFF5E]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** Phones and word processors curl an apostrophe and lengthen a dash as it is typed. */
export const withTypesetMarks = (text: string): string => text.replaceAll("'", '’').replaceAll('-', '–');

/** Soft hyphens, spaces of no width and marks of direction, which come with text that is pasted or written from right to left. */
export const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

function withPlainMarks(text: string): string {
  return text
    .replaceAll(INVISIBLE, '')
    .replaceAll(/\p{Zs}/gu, ' ')
    .replaceAll(/[‘’´]/g, "'")
    .replaceAll(/[\u2010-\u2014\u2212]/g, '-');
}

/**
 * Equal for spellings that differ only in letter case, a final full stop, how an accent or letter is encoded, invisible
 * characters, or the kind of space, apostrophe or dash.
 */
export function labelKey(text: string): string {
  const plain = /[^ -~]/.test(text) ? withPlainMarks(narrowed(text.normalize())) : text;
  const key = plain.trim().toLowerCase();
  return key.length > 1 && key.endsWith('.') ? key.slice(0, -1) : key;
}

/** A text with its accents as part of their letters (NFC) and, if that differs, as marks after them (NFD). */
export const accentForms = (text: string): string[] => [...new Set([text.normalize(), text.normalize('NFD')])];

/** A name without its letter case, spaces and underscores. */
export const looseName = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replaceAll(/[\s_]+/g, '');

/** Digits without the zeros that a spreadsheet drops before them, or that pandas adds after a point. */
export const withoutPadding = (text: string): string => /^0*(\d+?)(?:\.0+)?$/.exec(text)?.[1] ?? text;

/**
 * Weka and Python put a cell in single quotes. Exports for Excel write `="007"` to keep it as it is, and a scored file
 * puts a `'` before that.
 */
export const QUOTED = /^(?:'([^']*)'|'?="([^"]*)")$/;

export function unquoted(text: string): string {
  const match = text[0] === "'" || text[0] === '=' ? QUOTED.exec(text) : null;
  return match ? (match[1] ?? match[2]).trim() : text;
}

/** Unlike `<`, which compares UTF-16 units, this puts an emoji after every character of the basic plane. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}
