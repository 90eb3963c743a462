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

function* linesOf(pieceText: (piece: number) => string | null): Generator<string> {
  for (let piece = 0, text; (text = pieceText(piece)) !== null; piece++) {
    for (let at = 0; at < text.length;) yield text.slice(at, (at = skipLines(text, 1, at)));
  }
}

/**
 * `pieceText` gives each piece in turn, and then null. Where the pieces are cut changes nothing.
 * `open` says that a quoted cell was still open at the end of the last piece.
 */
export function readHead(pieceText: (piece: number) => string | null): { text: string; open: boolean } {
  let text = '';
  let lines = 0;
  let records = 0;
  let open = false;
  let full = false;
  for (const line of linesOf(pieceText)) {
    if (open || !SILENT.test(line)) {
      lines++;
      if (!(open = endsInQuotes(line, open))) records++;
    }
    // Of a long quoted cell only the middle is left out. Without its end, its lines would be taken for rows.
    if (full && open) continue;
    text += line;
    const room = lines < FEWEST_LINES ? MOST_CHARACTERS : open ? 2 * CHARACTERS : CHARACTERS;
    full ||= records === RECORDS || text.length >= room;
    if (full && !open) break;
  }
  return { text, open };
}
