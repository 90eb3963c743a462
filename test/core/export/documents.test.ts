import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { filledRows } from '../../../src/core/explain/row-cells';
import { listedTable } from '../../../src/core/explain/table-text';
import { escapeMarkdown } from '../../../src/core/report/escape-markdown';
import { writeSummary } from '../../../src/core/report/write';
import { csvOf } from '../../support/csv';
import { PLAIN, trained } from '../analyses/data';
import { exported } from './agree';
import { exportCase, HOSTILE } from './cases';

const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.validateLink = () => true;
const asHtml = (text) => markdown.utils.escapeHtml(text.replace(/\s+/g, ' ').trim());
const hostile = exportCase('hostile names');
const plain = trained({ ...PLAIN, features: [...PLAIN.features, 'parts', 'labour', 'total'], folds: 5 });

test('escaped text renders as itself, alone, in a list and in a table', () => {
  const marks = '\\`*_[]()<>&|~#$!:@-+=. \na1é'.split('');
  const pieces = [...HOSTILE, ...marks, '---', '1.', 'http://a.example/b', 'www.a.example', '&lt;', '$(zap)'];
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((some) => some.join(''));
  const rendersAsItself = fc.property(texts, (text) => {
    fc.pre(text.trim() !== '');
    const escaped = escapeMarkdown(text);
    expect(markdown.render(escaped)).toBe(`<p>${asHtml(text)}</p>\n`);
    expect(markdown.render(`- ${escaped}`)).toContain(`<li>${asHtml(text)}</li>`);
    expect(markdown.render(`| a | b |\n| - | - |\n| ${escaped} | x |`)).toContain(`<td>${asHtml(text)}</td>\n<td>x`);
  });
  fc.assert(rendersAsItself, { seed: 1, numRuns: 5000 });
});

test.each(['-1.5', 'monthly_charges', 'region=north', 'log(dose + 1)', '(Intercept)'])('%s needs no escape', (text) => {
  expect(escapeMarkdown(text)).toBe(text);
});

test('the summary keeps names and levels as text', () => {
  const html = markdown.render(writeSummary({ model: hostile.model, report: hostile.report }));
  const tags = new Set([...html.matchAll(/<(\w+)/g)].map(([, tag]) => tag));
  const ours = ['h1', 'h2', 'p', 'ul', 'li', 'strong', 'table', 'thead', 'tbody', 'tr', 'th', 'td'];
  expect([...tags].filter((tag) => !ours.includes(tag))).toEqual([]);
  const listed = filledRows(listedTable(hostile.model, '').table);
  for (const text of [...hostile.names, ...listed.map(({ name }) => name)]) {
    expect(html).toContain(`<td>${asHtml(text)}</td>`);
  }
});

test('the summary works from a model alone, and its report adds findings and columns', () => {
  const headings = (text) => text.match(/(?<=^#+ ).*/gm);
  const alone = writeSummary({ model: plain.model });
  expect(headings(alone)).toEqual(['Probability that y = 1', 'Methods', 'Data', 'Effects', 'Validation', 'Appendix']);
  expect(alone).toContain(`| AUC | ${plain.model.validation.auc.toFixed(3)} (`);
  expect(alone).toContain('| region=north | vs east |');
  const full = writeSummary({ model: plain.model, report: plain.report });
  expect(headings(full).slice(1)).toEqual(['Methods', 'Data', 'Effects', 'Validation', 'Findings', 'Appendix']);
  expect(full).toContain('| total | feature |');
  expect(full).toContain('total = parts + labour');
});

test('the summary gives an odds ratio for a unit that suits its column, and the estimate for a unit of 1', () => {
  // The odds are 1/4 at 0 and 4 at 100,000, so the ratio between them is 16, and its logarithm's error 0.354.
  const text = csvOf(
    { income: (row) => (row < 100 ? 0 : 100_000), y: (row) => +(row % 100 < (row < 100 ? 20 : 80)) },
    200,
  );
  expect(writeSummary({ model: trained({ target: 'y' }, text).model })).toContain(
    '| income | 100,000 vs 0 | 16.0 | 8.00 to 32.0 | \\<0.001 | 2.77e-5 | 3.54e-6 |',
  );
});

test.each(['markdown', 'typescript', 'sql'])('%s says what puts the probabilities in doubt', (id) => {
  const { model } = trained({ ...PLAIN, solver: 'gd', maxIterations: 1, classWeights: 'balanced' });
  const written = (model) => (id === 'markdown' ? writeSummary({ model }) : exported(id, model));
  expect(written(model)).toContain('did not converge');
  expect(written(model)).toContain('not calibrated');
  expect(written(plain.model)).not.toMatch(/did not converge|not calibrated/);
});

const parse = (model, dynamicTyping) =>
  Papa.parse(exported('csv', model), { header: true, skipEmptyLines: true, dynamicTyping }).data;

test('the CSV has every digit of every term', () => {
  expect(parse(plain.model, true)).toMatchObject(
    plain.model.terms.map(({ name, estimate, standardError, pValue, interval }) => ({
      term: name,
      reference: { region: 'east', member: 'no' }[name.split('=')[0]] ?? null,
      estimate,
      standard_error: standardError,
      p_value: pValue,
      lower_95: interval[0],
      odds_ratio: Math.exp(estimate),
      odds_ratio_upper_95: Math.exp(interval[1]),
    })),
  );
});

test('the CSV holds no formula, and -1.5 stays a number', () => {
  const rows = parse(hostile.model, false);
  expect(rows.map(({ term }) => term.replace(/^'(?=[=-])/, ''))).toEqual(hostile.model.terms.map(({ name }) => name));
  expect(rows.map(({ term }) => term)).toEqual(expect.arrayContaining(["'=1+1", '-1.5']));
  const risky = rows.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell));
  expect(risky.filter((cell) => Number.isNaN(Number(cell)))).toEqual([]);
});
