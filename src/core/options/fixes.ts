// The fixes that refusals and findings share. Each is a change to the options, with the words on its button.
import { list } from '../format';
import type { Fix } from '../results/finding';
import type { Change } from './options';

/** Null restores an option's default. */
export const setting = (title: string, options: Extract<Change, { kind: 'set' }>['options']): Fix => ({
  title,
  change: { kind: 'set', options },
});

export const leaveOut = (columns: string[]): Fix => ({
  title: `Leave out ${list(columns, 3)}`,
  change: { kind: 'leaveOut', columns },
});

export const leaveOutClass = (target: string, label: string): Fix => ({
  title: `Leave out the rows where ${target} is "${label}"`,
  change: { kind: 'leaveOutClass', label },
});

export const inOrder = (target: string, ordinal: true | string[]): Fix =>
  setting(`Model ${target} as ordered classes`, { ordinal });

export const readAs = (column: string, type: 'number' | 'category'): Fix => ({
  title: `Read ${column} as ${type === 'number' ? 'numbers' : 'a category'}`,
  change: { kind: 'readAs', column, type },
});

/** For a column that is neither numbers nor a few levels. */
export const readAsEither = (column: string): Fix[] => [readAs(column, 'number'), readAs(column, 'category')];

export const FILL_MISSING = setting('Fill missing cells', { missing: 'fill' });
export const STOP_BALANCING = setting('Stop balancing the classes', { classWeights: null });
export const USE_EVERY_ROW = setting('Use every row', { where: null });
export const READ_ALL_ROWS = setting('Read every line under the header as a row', { allRows: true });
export const NO_KERNEL = setting('Switch the kernel off', { kernel: null });
