import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parseOptions } from '../../src/core/options/parse';
import { train } from '../../src/core/train';
import { tableOf } from './table';
import { team } from './team';

/** Trains on a CSV's text, with the target `y` unless the options name another. */
export function trainOn(text, options = {}, say?) {
  const all = { target: 'y', ...options };
  const trained = train(team, tableOf(text, all), parseOptions(all), { name: 'data.csv', hash: '' }, say);
  return { ...trained, ...trained.result };
}

export const fixture = (path) => readFileSync(`test/fixtures/${path}`, 'utf8');

/** Each number is within `tolerance` of the expected one: relatively, but for those smaller than `floor`. */
export function expectNear(actual, expected, tolerance, floor = 0) {
  const [got, wanted] = [actual, expected].map((values) => Array.from(values).flat());
  expect(got).toHaveLength(wanted.length);
  wanted.forEach((value, i) => {
    const allowed = tolerance * Math.max(Math.abs(value), floor);
    expect(Math.abs(got[i] - value), `entry ${i} is ${Number(got[i])}, not ${Number(value)}`).toBeLessThanOrEqual(
      allowed,
    );
  });
}
