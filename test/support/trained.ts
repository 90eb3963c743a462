import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { analyse } from '../../src/core/analyses/analyse';
import { parseOptions } from '../../src/core/options/parse';
import { train } from '../../src/core/train';
import { tableOf } from './table';
import { team } from './team';

/** Trains on a CSV's text, with the target `y` unless the options name another. `ask` makes one of the run's analyses. */
export function trainOn(text, options = {}, say?) {
  const all = { target: 'y', ...options };
  const trained = train(team, tableOf(text, all), parseOptions(all), { name: 'data.csv', hash: '' }, say);
  const { model } = trained.result;
  const ask = (kind, request = {}) => analyse(team, trained, model.options, { kind, ...request });
  return { ...trained, ...trained.result, options: model.options, ask };
}

/** The same without validation, unless the options ask for it. */
export const fitOn = (text, options?) => trainOn(text, { folds: 0, ...options });

/** What such a fit throws. */
export function refusalOf(text, options) {
  try {
    fitOn(text, options);
  } catch (error) {
    return error;
  }
  throw new Error('It was not refused.');
}

export const fixture = (path) => readFileSync(`test/fixtures/${path}`, 'utf8');

const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/**
 * Matches what `expected` lists. Each number is within `tolerance` of the expected one: relatively, but for those
 * smaller than `floor`. A list of lists may be given flat.
 */
export function expectNear(actual, expected, tolerance, floor = 0, path = 'value') {
  if (typeof expected === 'number') {
    expect(actual, path).toBeTypeOf('number');
    const allowed = tolerance * Math.max(Math.abs(expected), floor);
    expect(Math.abs(actual - expected), `${path} is ${actual}, not ${expected}`).toBeLessThanOrEqual(allowed);
  } else if (isList(expected)) {
    const [got, wanted] = [actual, expected].map((values) => Array.from(values).flat());
    expect(got, path).toHaveLength(wanted.length);
    wanted.forEach((value, i) => expectNear(got[i], value, tolerance, floor, `${path}.${i}`));
  } else if (typeof expected === 'object' && expected !== null) {
    for (const [key, value] of Object.entries(expected))
      expectNear(actual[key], value, tolerance, floor, `${path}.${key}`);
  } else {
    expect(actual, path).toBe(expected);
  }
}
