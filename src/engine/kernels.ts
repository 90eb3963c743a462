// The kernels, with what they need of Node.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kernels, type Copy } from '../core/kernels/binding';

/** A shorter run is not worth the call into Node. */
const LONG_RUN_BYTES = 4096;

/** `set` copies shared memory a word at a time. `fill`, with a pattern as long as its target, is twice as fast. */
const copy: Copy = (from, to, at) => {
  const { buffer, byteOffset, byteLength } = from;
  if (byteLength < LONG_RUN_BYTES) return to.set(from, at);
  const target = Buffer.from(to.buffer, to.byteOffset + at * to.BYTES_PER_ELEMENT, byteLength);
  target.fill(new Uint8Array(buffer, byteOffset, byteLength));
};

/** `folder` holds the build. */
export const loadKernels = (folder: string): Kernels =>
  new Kernels(new WebAssembly.Module(readFileSync(join(folder, 'kernels.wasm'))), copy);
