import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/engine/threads/packing';

test('long arrays cross between threads in pieces, and arrive whole', async () => {
  const terms = Array.from({ length: 9001 }, (_, at) => ({ name: `x${at}`, estimate: at / 7, interval: null }));
  const message = {
    output: { model: { terms }, scores: Float64Array.of(1, NaN), error: new Error('kept'), few: [{}] },
  };
  const packed = structuredClone(pack(message));
  expect(packed.message.output.model.terms).toEqual([]);
  expect(packed.pieces).toHaveLength(3);
  expect(await unpack(packed)).toEqual(message);
  expect(terms).toHaveLength(9001);
});
