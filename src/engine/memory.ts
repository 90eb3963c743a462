// How much memory the threads may take, and what running out of it looks like.
import { Refusal } from '../core/results/finding';

/**
 * In desktop VS Code the heaps of all threads share about 3.85 GB, and passing that aborts every extension.
 * A thread that reaches a cap of its own ends alone. Tables are not on a heap.
 */
export const HEAP_MEGABYTES = 3072;

/** The leader holds the labels and the results, so it gets half. A helper holds one piece of work at a time. */
export function heapCaps(megabytes: number, threads: number): { leader: number; helper: number } {
  const leader = Math.floor(megabytes / 2);
  return { leader, helper: Math.floor(leader / Math.max(2, threads - 1)) };
}

const EXHAUSTION_CODES = ['ERR_WORKER_OUT_OF_MEMORY', 'ERR_MEMORY_ALLOCATION_FAILED', 'ENOMEM'];
/** V8 gives no code when it cannot have an array buffer, or a WebAssembly instance or its memory. */
const EXHAUSTION_MESSAGES = /allocation failed|out of memory|WebAssembly\.Memory/i;

export function isOutOfMemory(error: unknown): boolean {
  if (error instanceof RangeError && EXHAUSTION_MESSAGES.test(error.message)) return true;
  return error instanceof Error && EXHAUSTION_CODES.includes((error as NodeJS.ErrnoException).code ?? '');
}

/** Any other error stays as it is. */
export function asMemoryRefusal(error: unknown): unknown {
  if (!isOutOfMemory(error)) return error;
  return new Refusal(
    'There is not enough memory for this. Use fewer rows, columns or derived features, or close other work first. ' +
      'A model of a sample can be exported as a PySpark script (pyspark), which trains it on all the rows.',
  );
}
