// Terms that a search chose have seen every row. Nothing that is worked out later may treat them as chosen beforehand.
import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { explainColumn } from '../../../src/core/explain/explain';
import { improve } from '../../../src/core/improve';
import { random } from '../../../src/core/math/random';
import { sameFit } from '../../../src/core/options/in-effect';
import { parseOptions } from '../../../src/core/options/parse';
import { predictRow } from '../../../src/core/prediction/row';
import { heldOutParts, howValidated } from '../../../src/core/results/headline';
import { compareRuns } from '../../../src/core/runs/compare';
import { normalOf, tableFrom } from '../../support/simulated';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';
import { fitOn, trainOn } from '../../support/trained';

const next = random(3);
const normal = normalOf(next);
const text = tableFrom(500, () => {
  const [a, b, calls] = [normal(), normal(), Math.floor(6 * next())];
  return { a, b, calls, y: +(next() < 1 / (1 + Math.exp(-2 * Math.sign(a * b) - 2 * +(calls > 3)))) };
});

const given = parseOptions({ target: 'y', folds: 3 });
const improved = improve(team, tableOf(text, given), given, { name: 'data.csv', hash: '' });
const { model, report } = improved.result;
const ask = (kind, more = {}) => analyse(team, improved, model.options, { kind, ...more });
const plain = trainOn(text, { folds: 3 });

const RULE = { kind: 'rules', rules: [[{ column: 'calls', above: 3 }]] };
/** The user has taken the penalty off a searched run. */
const unpenalised = fitOn(text, { derived: [{ ...RULE, searched: true }], penalty: 'none' });

test('its options stand for the same fit once they have been stored and read', () => {
  expect(report.improvement.helped).toBe(true);
  expect(sameFit(parseOptions(JSON.parse(JSON.stringify(model.options))), model.options)).toBe(true);
});

test.each(['columnTests', 'influence'])('%s are refused, with or without a penalty', (kind) => {
  expect(() => ask(kind)).toThrow('a search chose');
  expect(() => unpenalised.ask(kind)).toThrow('a search chose');
});

test('marginal effects have no standard errors', () => {
  expect(ask('marginalEffects').map(({ standardError }) => standardError)).toEqual([null, null, null]);
});

test('there is no path of held-out losses', () => {
  expect(() => ask('path')).toThrow('flatter');
  expect(fitOn(text, { ...model.options, folds: 0, lambda: 'cv' }).report.path).toBeNull();
});

test('other methods are judged on the columns as they were', () => {
  expect(ask('baselines').slice(1)).toEqual(plain.ask('baselines').slice(1));
});

test("solvers are compared on the first fold's own terms", () => {
  const [trace] = ask('traces', { solvers: [report.trace.solver] });
  expect(trace.points.at(-1).heldOutLoss).toBeCloseTo(report.trace.points.at(-1).heldOutLoss, 8);
});

test('runs get no likelihood-ratio test and no AIC', () => {
  const compared = (larger) =>
    compareRuns(
      [fitOn(text), larger].map(({ model, report }, id) => ({ model, report, row: { id, aic: model.fit.aic } })),
    );
  expect(compared(fitOn(text, { derived: [RULE] })).tests).toHaveLength(1);
  const { tests, runs, notices } = compared(unpenalised);
  expect([tests, runs[1].aic, notices.join()]).toEqual([[], null, expect.stringContaining('a search chose')]);
});

test('a row is explained by its columns alone, which add up to its distance from the average row', () => {
  const { contributions, probability } = predictRow(model, ['1', '-1', '4']);
  const average = model.terms.reduce((all, { estimate, mean }) => all + estimate * mean, 0);
  expect(contributions.map(({ name }) => name).sort()).toEqual(['a', 'b', 'calls']);
  const total = contributions.reduce((all, { logOdds }) => all + logOdds, average);
  expect(total).toBeCloseTo(Math.log(probability / (1 - probability)), 8);
});

test("a column's hover tells what its terms add up to", () => {
  const [summary, ...rest] = explainColumn(model, 'a');
  expect(summary).toMatch(/^The probability that y = 1 (rises|falls) from/);
  expect(rest.join(' ')).toMatch(/Improve gave a \d+ terms, some of them together with b/);
});

test('some of the folds are called splits', () => {
  const single = { ...model, validation: { ...model.validation, folds: 1 } };
  expect([heldOutParts(single), howValidated(single)]).toEqual([
    'one random split',
    'On held-out rows, by one random split.',
  ]);
  const some = { ...model, validation: { ...model.validation, folds: 2 } };
  expect([model, some].map(heldOutParts)).toEqual(['3 folds', '2 random splits']);
  const forward = { ...single.validation, drift: true, column: 'day', from: '2024' };
  expect(howValidated({ ...single, forward })).toContain('A random split gives AUC');
});
