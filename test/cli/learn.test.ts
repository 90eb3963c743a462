// The command line of docs/learn.md, against NumPy.
import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli';
import { expectNear, fixture } from '../support/trained';

const { steps } = JSON.parse(fixture('descent/expected.json')).cases['unscaled from a start'];
const DESCENT = [
  ...'train media/samples/exams.csv --target admitted --folds 0 --solver-steps'.split(' '),
  ...'--solver gd --scaling none --learning-rate 0.001 --start -24,0.2,0.2 --max-iterations 2'.split(' '),
];

test("the solver's steps are printed, and are in the JSON", () => {
  expectNear(cliJson(DESCENT).solverSteps.steps, steps.slice(0, 3), 1e-9);
  expect(cli(DESCENT).stdout).toMatch(/iteration +loss +\(Intercept\) +exam1 +exam2\n0 +0\.273385 +-24\.0000 /);
});
