import { expect, test } from 'vitest';
import { Refusal } from '../../src/core/results/finding';
import { asMemoryRefusal, HEAP_MEGABYTES, heapCaps } from '../../src/engine/memory';
import { fromFailure, toFailure } from '../../src/engine/threads/messages';

/** What `fail` throws, as the session gets it from a thread. */
function reported(fail) {
  try {
    return fail();
  } catch (error) {
    return asMemoryRefusal(fromFailure(structuredClone(toFailure(error))));
  }
}

test.each([
  ['a shared buffer', () => new SharedArrayBuffer(2 ** 52)],
  ['a buffer', () => new ArrayBuffer(2 ** 52)],
  ['WebAssembly memory', () => new WebAssembly.Memory({ initial: 1, maximum: 1 }).grow(1)],
])('getting no more of %s is a refusal', (_, fail) => expect(reported(fail)).toBeInstanceOf(Refusal));

test('a negative length is still a bug', () => expect(reported(() => new Float64Array(-1))).toBeInstanceOf(RangeError));

test.each([1, 2, 3, 8])('the heaps of %i threads stay within the whole', (threads) => {
  const { leader, helper } = heapCaps(HEAP_MEGABYTES, threads);
  expect(leader + (threads - 1) * helper).toBeLessThanOrEqual(HEAP_MEGABYTES);
});
