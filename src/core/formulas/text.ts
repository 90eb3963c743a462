// What each operation on text makes of one text. export/ has the same in TypeScript and in SQL.
import type { TextOperation } from './formula';

/** A number, or a piece of the text. NaN and an empty piece are missing. */
type OnText = (text: string) => string | number;

export const PLAIN_DIGITS = /^(?!.{100})[+-]?(?:\d+\.?\d*|\.\d+)$/;

/** Most texts have no letter that takes two code units. */
const lettersOf = (text: string) => (/[\uD800-\uDFFF]/.test(text) ? Array.from(text) : text);

function piece(text: string, from: number, to?: number): string {
  const letters = lettersOf(text).slice(from, to);
  return typeof letters === 'string' ? letters : letters.join('');
}

/** `constants` are the operation's other parts. */
export function textFunction(operation: Exclude<TextOperation, 'same'>, constants: (string | number)[]): OnText {
  const part = String(constants[0]);
  switch (operation) {
    case 'among': {
      const texts = new Set(constants);
      return (text) => +texts.has(text);
    }
    case 'contains':
      return (text) => +text.includes(part);
    case 'starts':
      return (text) => +text.startsWith(part);
    case 'ends':
      return (text) => +text.endsWith(part);
    case 'before':
      return (text) => (text.includes(part) ? text.slice(0, text.indexOf(part)) : text);
    case 'after':
      return (text) => (text.includes(part) ? text.slice(text.indexOf(part) + part.length) : '');
    case 'left':
      return (text) => piece(text, 0, Number(part));
    case 'right':
      return (text) => piece(text, -Number(part));
    case 'lower':
      return (text) => text.toLowerCase();
    case 'length':
      return (text) => lettersOf(text).length;
    case 'number':
      return (text) => (PLAIN_DIGITS.test(text) ? Number(text) : NaN);
  }
}
