// Each folder of fixtures/made is a file with one difficulty, and what R gives for it once it is cleaned.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliJson, scratch } from './support/cli';
import { expectNear } from './support/trained';

const FOLDER = 'test/fixtures/made';
const file = scratch();
const cases = readdirSync(FOLDER, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

const messages = (findings) => findings.map(({ message }) => message).join('\n');

function expectReport(report, want) {
  expect(report).toMatchObject({ converged: true, method: want.method ?? 'ml', rowsUsed: want.rowsUsed });
  const terms = new Map(report.terms.map((term) => [term.name, term]));
  if (want.coefficients) expect(new Set(terms.keys())).toEqual(new Set(Object.keys(want.coefficients)));
  for (const [name, estimate] of Object.entries(want.coefficients ?? {})) {
    const error = want.standardErrors?.[name];
    expectNear([terms.get(name).estimate], [estimate], 1e-5, error ?? 0.01);
    if (error) expectNear([terms.get(name).standardError], [error], 1e-5);
  }
  for (const [name, vif] of Object.entries(want.vif ?? {})) {
    expectNear([report.columns.find((column) => column.name === name).vif], [vif], 1e-6);
  }
  if (want.logLikelihood) expectNear([report.fit.logLikelihood], [want.logLikelihood], 1e-6);
  if (want.trainingAuc) expectNear([report.fit.auc], [want.trainingAuc], 1e-6);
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
    expectNear([rows[row].probability], [probability], 1e-5);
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
