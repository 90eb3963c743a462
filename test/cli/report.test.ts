import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli, scratch } from '../support/cli';

const place = scratch();
const fit = (command, ...flags) => cli([command, 'media/samples/exams.csv', '--target', 'admitted', ...flags]);

test.each([
  ['report.html', '<!doctype html>'],
  ['report.DOCX', 'PK'],
  ['report.md', '<!-- A report'],
])('--report writes %s, and may replace it', (name, start) => {
  expect(fit('train', '--report', place(name)).stdout).toContain(`Saved the report to ${place(name)}.`);
  const first = readFileSync(place(name), 'latin1');
  expect(first.startsWith(start)).toBe(true);
  const again = fit('train', '--report', place(name), '--penalty', 'l2', '--json');
  expect(JSON.parse(again.stdout).method).toBe('l2');
  expect(readFileSync(place(name), 'latin1')).not.toBe(first);
});

test('improve writes one too, and export gives the report of its model without figures', () => {
  expect(fit('improve', '--report', place('improved.md'), '--out', place('improved.logit.json')).status).toBe(0);
  const report = readFileSync(place('improved.md'), 'utf8');
  expect(report).toMatch(/automatic search[^]*Unadjusted odds ratio[^]*data:image/);
  const { stdout } = cli(['export', place('improved.logit.json'), '--format', 'markdown']);
  expect(stdout).toContain(report.match(/^\| AUC \| .*/m)[0]);
  expect(stdout).not.toContain('data:image');
});

test('a report is refused before any work, and replaces nothing else', () => {
  const refusal = (...flags) => {
    const { status, stderr } = fit('train', '--out', place('never.md'), ...flags);
    expect([status, existsSync(place('never.md'))]).toEqual([2, false]);
    return stderr;
  };
  expect(refusal('--report', place('report.pdf'))).toContain('.html, .docx, .md');
  expect(refusal('--report', place('never.md'))).toContain('both the model and the report');
  expect(refusal('--report', place('notes.md', '# My notes'))).toContain('is not a report by Logit Lab');
  expect(readFileSync(place('notes.md'), 'utf8')).toBe('# My notes');
});

test("the report's code is in no bundle but its own", () => {
  const having = ['cli', 'program', 'extension', 'worker', 'report'].filter((name) =>
    readFileSync(`dist/${name}.js`, 'utf8').includes('wordprocessingml'),
  );
  expect(having).toEqual(['report']);
});
