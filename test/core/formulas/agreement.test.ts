// Random formulas give the same probabilities by every way of scoring a row.
import { describe, expect, test } from 'vitest';
import { predictRow } from '../../../src/core/prediction/row';
import { predictLines, readFor } from '../../../src/engine/scoring/apply-model';
import { cliJson, scratch } from '../../support/cli';
import { csvOf } from '../../support/csv';
import { sourceOf } from '../../support/table';
import { team } from '../../support/team';
import { fitOn } from '../../support/trained';
import { expectSqlAgrees, exported } from '../export/agree';
import { inSqlite, inTypeScript } from '../export/run';
import { formulaCase } from './random';

const place = scratch();
const cases = Array.from({ length: 24 * Number(process.env.FUZZ ?? 1) }, (_, at) => formulaCase(at + 1));

test('most rows have a probability, and some have none', () => {
  const scored = cases.flatMap(({ expected }) => expected.map(({ label }) => label !== null));
  expect(scored.filter(Boolean).length).toBeGreaterThan(0.6 * scored.length);
  expect(scored).toContain(false);
});

describe.each(cases.map((example, at) => [at + 1, example]))('seed %i: a what-if agrees', (_, example) => {
  test("with a file's rows", () => {
    const input = { source: sourceOf(example.csv), file: {}, model: example.model, from: 1, to: Infinity };
    const rows = predictLines(readFor(team, input, false), input);
    expectSqlAgrees(
      rows.map(({ prediction }) => [prediction.probability]),
      example,
    );
  });
  test('with TypeScript', () => expectSqlAgrees(inTypeScript(example), example));
  test('with SQL', () => expectSqlAgrees(inSqlite(example, 'TEXT'), example));
});

test.each([0, 3, 5])('and with the command line, for case %i', (at) => {
  const { rows } = cliJson(['predict', place('model.logit.json', cases[at].file), place('new.csv', cases[at].csv)]);
  expectSqlAgrees(
    rows.map(({ probability }) => [probability]),
    cases[at],
  );
});

test('the deepest formula that SQL takes is right, and Spark refuses what it could not plan', () => {
  const deep = (levels) => {
    const formula = `${'sqrt('.repeat(levels)}x${' + x)'.repeat(levels)}`;
    const text = csvOf({ x: (row) => row + 1, y: (row) => +(row % 3 === 0) }, 60);
    return fitOn(text, { computed: [{ name: 'root', formula }], features: ['root'] }).model;
  };
  const example = { model: deep(93), names: ['x'], rows: [['3']], ordinary: 1 };
  expectSqlAgrees(inSqlite(example, 'TEXT'), { ...example, expected: [predictRow(example.model, ['3'])] });
  expect(() => exported('sql', deep(94))).toThrow('The formula of root has too many steps for SQLite');
  expect(() => exported('spark-sql', deep(34))).toThrow('too many steps for Spark SQL');
});
