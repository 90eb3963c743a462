// An option may name a column, class or level that the file no longer has. The command line refuses it, since the name
// may be misspelt. The editor's options were right when they were chosen, so it drops that entry and says so.
import type { Fix } from '../results/finding';
import type { Change } from './options';

export interface OutdatedEntry {
  /** Removes the entry, and nothing else. */
  change: Change;
  /** Tells the user what was dropped, and why. */
  note: string;
}

/** It travels as one of a refusal's fixes, since those cross from thread to thread. */
export const dropping = (title: string, entry: OutdatedEntry): Fix => ({ title, ...entry });

/** The entry that caused a refusal with these fixes, if that is what caused it. */
export function outdatedEntry(fixes: readonly Fix[]): OutdatedEntry | undefined {
  return fixes.find((fix): fix is Fix & OutdatedEntry => 'note' in fix);
}
