// Saves a chart that the panel has drawn for print.
import { writeFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import type * as vscode from 'vscode';
import { PICTURE_SCALE } from '../../panel-limits';
import { pictureSchema } from '../../protocol';
import { nameOf } from '../files';
import type { Lab } from '../lab';
import { inform } from '../messages';
import { stemOf, writeTo, type AskDestination } from './destination';

/** Where a PNG's first chunk ends. */
const HEADER_BYTES = 33;
const PIXELS_PER_METRE = Math.round((96 * PICTURE_SCALE) / 0.0254);
const LONGEST_TITLE = 60;

/** A canvas records no resolution, without which a word processor takes the picture for a very large one. */
function withResolution(png: Buffer): Buffer {
  // The chunk is its length, its name, the resolution each way, its unit (1 for metres), and a checksum.
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write('pHYs', 4);
  for (const at of [8, 12]) chunk.writeUInt32BE(PIXELS_PER_METRE, at);
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), chunk, png.subarray(HEADER_BYTES)]);
}

/** `from` is the panel's file. */
export async function savePicture(
  lab: Lab,
  askDestination: AskDestination,
  from: vscode.Uri,
  picture: unknown,
): Promise<void> {
  const { title, png } = pictureSchema.parse(picture);
  const words =
    title
      .slice(0, LONGEST_TITLE)
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const uri = await askDestination(
    { uri: from, model: lab.experimentOf(from)?.model },
    {
      title: 'Save Picture',
      from,
      name: `${[stemOf(from), ...words].join('-')}.png`,
      completeName: (name) => (/\.png$/i.test(name) ? name : `${name}.png`),
    },
  );
  await writeTo(uri, (path) => writeFile(path, withResolution(Buffer.from(png, 'base64'))));
  inform(`Saved ${nameOf(uri)}.`);
}
