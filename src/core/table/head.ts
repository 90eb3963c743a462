// A file's first lines, from which its layout is found.
import { skipLines } from './records';

/** This many records, or fewer if they are long. */
const RECORDS = 300;
const CHARACTERS = 2 ** 20;
/** But this many lines, unless they are longer still. */
const FEWEST_LINES = 10;
const MOST_CHARACTERS = 2 ** 24;

/** Lines that say nothing of the layout: blank, separators alone, or plainly a comment. */
const SILENT = /^(?:#[# ]|#?[\s,;|]*$|""[,;\t|][\s,;|"]*$)/;

/** Near enough to count records by, before the separator is known. */
function endsInQuotes(line: string, startsInQuotes: boolean): boolean {
  if (!line.includes('"') || line.split('"').length % 2 === 1) return startsInQuotes;
  return !startsInQuotes && /(?:^|[,;\t|]) ?"/.test(line);
}

/** `pieceText` gives each piece in turn, and then null. Where the pieces are cut changes nothing. */
export function readHead(pieceText: (piece: number) => string | null): string {
  let head = '';
  let lines = 0;
  let records = 0;
  let open = false;
  for (let piece = 0, text; (text = pieceText(piece)) !== null; piece++) {
    for (let at = 0; at < text.length;) {
      const line = text.slice(at, (at = skipLines(text, 1, at)));
      if (open || !SILENT.test(line)) {
        lines++;
        if (!(open = endsInQuotes(line, open))) records++;
      }
      const room = lines < FEWEST_LINES ? MOST_CHARACTERS : open ? 2 * CHARACTERS : CHARACTERS;
      if (records === RECORDS || head.length + at >= room) return head + text.slice(0, at);
    }
    head += text;
  }
  return head;
}
