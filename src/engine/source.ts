import { asMemoryRefusal } from './memory';

/** Where a table's bytes are. Unsaved edits and virtual file systems come as bytes. */
export type Source = {
  /** The file's name, without its folder. */
  name: string;
} & (
  | { path: string }
  /** `version` differs whenever the bytes do. Bytes on shared memory reach the workers without a copy. */
  | { bytes: Uint8Array; version: string }
);

/** A copy of the content on shared memory. Text becomes UTF-8. */
export function inMemory(name: string, content: string | Uint8Array, version: string): Source {
  try {
    const bytes = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(content)));
    if (typeof content === 'string') new TextEncoder().encodeInto(content, bytes);
    else bytes.set(content);
    return { name, bytes, version };
  } catch (error) {
    throw asMemoryRefusal(error);
  }
}
