// A file's first lines, from which its layout is found.
import { skipLines } from './records';

/** This many lines that tell something, or fewer if they are long. */
const HEAD = { lines: 300, fewestLines: 10, characters: 2 ** 20, mostCharacters: 2 ** 24 };

/** A line that is neither blank, nor separators alone, nor plainly a comment. */
export const TELLING = /^(?!#[# ]|#?[\s,;|"]*$)/;

/** `pieceText` gives each piece in turn, and then null. Where the pieces are cut changes nothing. */
export function readHead(pieceText: (piece: number) => string | null): string {
  let head = '';
  let telling = 0;
  for (let piece = 0, text; (text = pieceText(piece)) !== null; piece++) {
    for (let at = 0; at < text.length;) {
      const line = text.slice(at, (at = skipLines(text, 1, at)));
      if (TELLING.test(line)) telling++;
      const room = telling < HEAD.fewestLines ? HEAD.mostCharacters : HEAD.characters;
      if (telling === HEAD.lines || head.length + at >= room) return head + text.slice(0, at);
    }
    head += text;
  }
  return head;
}
