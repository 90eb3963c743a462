// A number's text in the digits and marks of ASCII.
import { INVISIBLE } from './labels';

/** The digits of Arabic, Persian, Devanagari, Bengali and Thai, the Arabic decimal and thousands marks, and two hyphens. */
export const OTHER_SIGNS = '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹०१२३४५६७८९০১২৩৪৫৬৭৮৯๐๑๒๓๔๕๖๗๘๙٫٬\u2010\u2011';
/** What stands for each of those. The `'` groups thousands, and is never taken for a decimal mark. */
export const PLAIN_SIGNS = `${'0123456789'.repeat(5)}.'--`;

/** Also without the `'` that keeps a spreadsheet from changing a cell. */
export function withPlainDigits(cell: string): string {
  const text = cell[0] === "'" ? cell.slice(1).trim() : cell;
  if (!/[^ -~]/.test(text)) return text;
  return text
    .replaceAll(INVISIBLE, '')
    .replaceAll(/[^ -~]/g, (sign) => PLAIN_SIGNS[OTHER_SIGNS.indexOf(sign)] ?? sign)
    .trim();
}
