import { linkSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { isSameFile } from '../../src/engine/files';
import { scratch } from '../support/cli';

const file = scratch();

test('a file is itself by any path or link, and not its copy', () => {
  const data = file('data.csv', 'x');
  linkSync(data, file('link.csv'));
  const others = [relative('.', data), file('link.csv'), file('copy.csv', 'x'), file('absent.csv')];
  expect(others.map((other) => isSameFile(data, other))).toEqual([true, true, false, false]);
  expect(isSameFile(file('absent.csv'), file('absent.csv'))).toBe(false);
});
