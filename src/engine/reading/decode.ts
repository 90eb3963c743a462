// A source's bytes, and their text.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { count } from '../../core/format';
import { FOR_LARGER_FILES, LIMITS } from '../../core/limits';
import { Refusal, type Fix } from '../../core/results/finding';
import { countBreaks } from '../../core/table/records';
import { withFile } from '../files';
import type { Source } from '../source';

const CHOOSE_ENCODING: Fix[] = [{ title: 'Choose the encoding', action: 'chooseEncoding' }];
const NAME_IT = 'Choose the encoding that it was saved in, such as windows-1252, gbk, shift_jis or utf-16le.';
const MARKS = [
  { encoding: 'utf-8', bytes: 'efbbbf' },
  { encoding: 'utf-16le', bytes: 'fffe' },
  { encoding: 'utf-16be', bytes: 'feff' },
];
const BINARY_FORMATS = [
  { bytes: '504b0304', what: 'an Excel workbook or another zip archive' },
  { bytes: 'd0cf11e0', what: 'an Excel workbook' },
  { bytes: '1f8b', what: 'a gzip archive' },
  { bytes: '5041523115', what: 'a Parquet file' },
];
const SNIFFED_BYTES = 4096;

export interface Encoded {
  source: Source;
  size: number;
  encoding: string;
  /** The length of the byte-order mark, if there is one. */
  markBytes: number;
}

/** `stamp` differs whenever the bytes do. */
export function inspect(source: Source): { size: number; stamp: string } {
  if ('bytes' in source) return { size: source.bytes.length, stamp: JSON.stringify([source.name, source.version]) };
  const stats = withFile('read', source.name, () => statSync(source.path));
  if (!stats.isFile()) throw new Refusal(`${source.name} is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`);
  return {
    size: stats.size,
    stamp: JSON.stringify([source.path, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]),
  };
}

export function readBytes(source: Source, start: number, end: number): Buffer {
  if ('bytes' in source) return Buffer.from(source.bytes.subarray(start, end));
  return withFile('read', source.name, () => {
    const bytes = Buffer.allocUnsafe(end - start);
    const file = openSync(source.path, 'r');
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
    } finally {
      closeSync(file);
    }
  });
}

function knownEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new Refusal(`"${label}" is not a known encoding. ${NAME_IT}`, CHOOSE_ENCODING);
  }
}

/** Some exports pad their cells with NUL. But no text has one in its first line, or beside other control characters. */
function isBinary(start: string): boolean {
  const nul = start.indexOf('\0');
  return nul >= 0 && (!/[\r\n]/.test(start.slice(0, nul)) || /[^\P{Cc}\0\t\r\n]/u.test(start));
}

/** Settles the encoding, and refuses what is too large or is not text. */
export function openSource(source: Source, size: number, label = 'utf-8'): Encoded {
  if (size > LIMITS.bytes) {
    throw new Refusal(
      `${source.name} has ${count(size)} bytes, and the limit is ${count(LIMITS.bytes)}. ${FOR_LARGER_FILES}`,
    );
  }
  const start = readBytes(source, 0, Math.min(size, SNIFFED_BYTES));
  const startsWith = ({ bytes }: { bytes: string }) => start.toString('hex', 0, 8).startsWith(bytes);
  const mark = MARKS.find(startsWith);
  const encoding = mark?.encoding ?? knownEncoding(label);
  const format = BINARY_FORMATS.find(startsWith);
  if (format) throw new Refusal(`${source.name} is binary, not text: it is ${format.what}. Save the table as CSV.`);
  if (isBinary(new TextDecoder(encoding).decode(start, { stream: true }))) {
    throw new Refusal(
      `${source.name} is binary, or text in another encoding than ${encoding}. ${NAME_IT}`,
      CHOOSE_ENCODING,
    );
  }
  return { source, size, encoding, markBytes: (mark?.bytes.length ?? 0) / 2 };
}

function decode(bytes: Uint8Array, encoding: string, fatal: boolean): string {
  const decoder = new TextDecoder(encoding, { fatal, ignoreBOM: true });
  // Node 20 decodes windows-1252 wrongly unless it streams, and UTF-8 several times faster if it does not.
  const text = decoder.decode(bytes, { stream: encoding !== 'utf-8' }) + decoder.decode();
  return (text.includes('\r') ? text.replaceAll(/\r\n?/g, '\n') : text).replaceAll('\0', ' ');
}

/** Whole lines, the first of which is `line`, with every line break as \n and any NUL as a space. */
export function readText({ source, encoding }: Encoded, start: number, end: number, line: number): string {
  const bytes = readBytes(source, start, end);
  try {
    return decode(bytes, encoding, true);
  } catch {
    const text = decode(bytes, encoding, false);
    const at = line + countBreaks(text.slice(0, text.indexOf('\uFFFD'))) + 1;
    throw new Refusal(`Line ${at} of ${source.name} is not in the encoding ${encoding}. ${NAME_IT}`, CHOOSE_ENCODING);
  }
}
