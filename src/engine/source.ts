/** Where a table's bytes are. Unsaved edits and virtual file systems come as bytes. */
export type Source = {
  /** The file's name, without its folder. */
  name: string;
} & (
  | { path: string }
  /** `version` differs whenever the bytes do. Bytes on shared memory reach the workers without a copy. */
  | { bytes: Uint8Array; version: string }
);
