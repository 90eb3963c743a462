import { expect, test } from 'vitest';
import { cliJson } from '../support/cli';

const train = (...flags) =>
  cliJson(['train', 'test/fixtures/collection/visits.csv', '--target', 'grade', '--folds', '0', ...flags]);

test.each([[['--ordinal']], [['--ordinal', 'true']], [['--ordinal', 'none, mild, moderate, severe']]])(
  '%j orders the classes',
  (flags) => {
    expect(train(...flags).target).toMatchObject({
      family: 'ordinal',
      classes: ['none', 'mild', 'moderate', 'severe'],
    });
  },
);

test.each([
  [[], 'patient_id'],
  [['--no-group', '--no-time'], undefined],
  [['--group', 'false'], undefined],
])('with %j the group is %s', (flags, column) => expect(train(...flags).collection.groups?.column).toBe(column));
