// Each folder of fixtures/made is a file with one difficulty, and what R gives for it once it is cleaned.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliJson, scratch } from './support/cli';

const FOLDER = 'test/fixtures/made';
const file = scratch();
const cases = readdirSync(FOLDER).filter((name) => name !== 'expected.R');

const messages = (findings) => findings.map(({ message }) => message).join('\n');

function expectNear(what, actual, expected, scale = expected) {
  expect(actual, what).toBeTypeOf('number');
  expect(Math.abs(actual - expected), `${what} is ${actual}, not ${expected}`).toBeLessThanOrEqual(
    1e-5 * Math.abs(scale),
  );
}

function expectReport(report, want) {
  expect(report).toMatchObject({ converged: true, method: want.method ?? 'ml', rowsUsed: want.rowsUsed });
  const terms = new Map(report.terms.map((term) => [term.name, term]));
  if (want.coefficients) expect([...terms.keys()].sort()).toEqual(Object.keys(want.coefficients).sort());
  for (const [name, estimate] of Object.entries(want.coefficients ?? {})) {
    const error = want.standardErrors?.[name];
    expectNear(name, terms.get(name).estimate, estimate, Math.max(Math.abs(estimate), error ?? 0.01));
    if (error) expectNear(`The standard error of ${name}`, terms.get(name).standardError, error);
  }
  for (const [name, vif] of Object.entries(want.vif ?? {})) {
    expectNear(`The VIF of ${name}`, report.columns.find((column) => column.name === name).vif, vif);
  }
  if (want.logLikelihood) expectNear('The log-likelihood', report.fit.logLikelihood, want.logLikelihood);
  if (want.trainingAuc) expectNear('The AUC', report.fit.auc, want.trainingAuc);
  for (const [code, words] of Object.entries(want.mustFind ?? {})) {
    const said = messages(report.findings.filter((finding) => finding.code === code));
    for (const word of words) expect(said, code).toContain(word);
  }
}

/** Returns all that prediction said. */
function expectPredictions(args, { predictions, positive }) {
  if (predictions.every((probability) => probability === null)) return expectRefusal(args);
  const { rows, findings } = cliJson(args);
  expect(rows).toHaveLength(predictions.length);
  predictions.forEach((probability, row) => {
    if (probability === null) return expect(rows[row]).toEqual({ probability: null, label: null });
    expectNear(`Row ${row + 1}`, rows[row].probability, probability, 1);
    if (positive) expect(rows[row].label === positive).toBe(probability > 0.5);
  });
  return messages(findings);
}

function expectRefusal(args) {
  const { status, stderr } = cli(args);
  expect(status).toBe(2);
  return stderr;
}

test.each(cases)('%s', (name) => {
  const want = JSON.parse(readFileSync(join(FOLDER, name, 'expected.json'), 'utf8'));
  const model = file(`${name}.logit.json`);
  const options = JSON.stringify({ target: want.target, positive: want.positive, ...want.options });
  const train = ['train', join(FOLDER, name, 'train.csv'), '--options', options, '--out', model];
  let said;
  if (want.outcome === 'refusal') said = expectRefusal(train);
  else {
    const report = cliJson(train);
    expectReport(report, want);
    said = messages(report.findings);
    if (want.predictions) said += expectPredictions(['predict', model, join(FOLDER, name, 'new.csv')], want);
  }
  for (const word of want.mustMention ?? []) expect(said).toContain(word);
});
