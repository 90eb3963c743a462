import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { predict, predictLines, test as judge } from '../../src/engine/scoring/apply-model';
import { scoreFile } from '../../src/engine/scoring/write-predictions';
import { scratch } from '../support/cli';
import { sourceOf } from '../support/table';
import { team } from '../support/team';
import { expectNear, trainOn } from '../support/trained';

// The odds are 1 at x = 0 in arm a, three times that for each unit of x, and twice that in arm b.
const COUNTS = 'x,arm,y,n\n0,a,no,6\n0,a,yes,6\n1,a,no,3\n1,a,yes,9\n0,b,no,4\n0,b,yes,8\n1,b,no,2\n1,b,yes,12\n';
const { model } = trainOn(COUNTS, { weights: 'n', folds: 0, threshold: 0.6 });
const file = scratch();
const input = (content, used = model) => ({ model: used, source: sourceOf(content), file: {} });

function score(content, more = {}) {
  const result = scoreFile(team, { ...input(content), out: file('out.csv'), ...more });
  const bytes = readFileSync(file('out.csv'));
  const text = bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8');
  const rounded = text.replaceAll(/0([.,])(\d{9,})/g, (_, mark, digits) =>
    Number(`0.${digits}`).toFixed(2).replace('.', mark),
  );
  return { ...result, bytes, text: rounded };
}

describe('a scored file', () => {
  test('keeps every row and column, and says why a row has no probability', () => {
    const { text, rows, scored } = score(
      'Title\nid,arm,x\n007,a,1\n"two\nlines",B.,0\n\n3,c,0\n4,a,\n5,a\n6,a,1,extra\n7,"a,1\n8,b,1.0',
    );
    expect(Papa.parse(text.trim()).data).toEqual([
      ['id', 'arm', 'x', 'probability', 'predicted', 'note'],
      ['007', 'a', '1', '0.75', 'yes', ''],
      ['two\nlines', 'B.', '0', '0.67', 'yes', ''],
      ['3', 'c', '0', '', '', expect.stringMatching(/arm.*c/)],
      ['4', 'a', '', '', '', expect.stringMatching(/x.*missing/)],
      ['5', 'a', '', '', '', 'This row has 2 fields, not 3.'],
      ['6', 'a', '1,extra', '', '', 'This row has 4 fields, not 3.'],
      ['7', '"a', '1', '', '', expect.stringContaining('quote')],
      ['8', 'b', '1.0', '0.86', 'yes', ''],
    ]);
    expect([rows, scored]).toEqual([8, 3]);
  });

  test("keeps the input's separator, decimal mark, line ends and byte-order mark", () => {
    expect(score('\uFEFFx;arm\r\n-1,0;a\r\n').text).toBe(
      '\uFEFFx;arm;probability;predicted;note\r\n-1,0;a;0,25;no;\r\n',
    );
    expect(score('sep=|\nx|arm\n1|a\n').text).toBe('sep=|\nx|arm|probability|predicted|note\n1|a|0.75|yes|\n');
  });

  test('is in an encoding that Excel knows by its mark', () => {
    const legacy = score(Buffer.from('x,arm,city\n1,a,Genève\n', 'latin1'), { file: { encoding: 'windows-1252' } });
    expect(legacy.text).toMatch(/^\uFEFFx,.*\n1,a,Genève,/);
    const wide = score(Buffer.from('\uFEFFx\tarm\r\n1\ta\r\n', 'utf16le'));
    expect([wide.bytes[0], wide.text]).toEqual([
      0xff,
      '\uFEFFx\tarm\tprobability\tpredicted\tnote\r\n1\ta\t0.75\tyes\t\r\n',
    ]);
  });

  test('has no formula, and its numbers stay numbers', () => {
    expect(score('x,arm,@memo\n-1.0,a,=1+1\n').text).toBe(
      'x,arm,"\'@memo",probability,predicted,note\n-1.0,a,"\'=1+1",0.25,no,\n',
    );
  });

  test('adds names that the input does not have', () => {
    expect(score('x,arm,Probability,probability_2,note\n1,a,,,\n').text).toMatch(
      /,note,probability_3,predicted,note_2\n/,
    );
  });

  test("lines up R's row names", () =>
    expect(score('x,arm\n"r1",1,a\n').text).toMatch(/^,x,arm,probability.*\nr1,1,a,0.75/));

  test('has a probability for each of three classes', () => {
    const three = trainOn('x,y,n\n0,p,1\n0,q,2\n0,r,7\n1,p,5\n1,q,3\n1,r,2\n', { weights: 'n', folds: 0 }).model;
    const { text } = score('x\n0\n1\n', { model: three });
    const [header, ...rows] = Papa.parse(text.trim(), { dynamicTyping: true }).data;
    expect(header).toEqual(['x', 'probability_p', 'probability_q', 'probability_r', 'predicted', 'note']);
    expect(rows).toEqual([
      [0, 0.1, 0.2, 0.7, 'r', null],
      [1, 0.5, 0.3, 0.2, 'p', null],
    ]);
    const [first] = predict(team, input('x\n0\n', three)).rows;
    expectNear([first.probability, ...first.probabilities], [0.7, 0.1, 0.2, 0.7], 1e-8);
  });

  test('may hold only the rows whose target is blank', () => {
    const { text, rows } = score('x,arm,y\n0,a,no\n1,a,\n1\n0,b,yes\n1,b,NA\n', { only: 'blank-target' });
    expect([text, rows]).toEqual(['x,arm,y,probability,predicted,note\n1,a,,0.75,yes,\n1,b,NA,0.86,yes,\n', 2]);
  });

  test('is right across many pieces, with quoted line breaks and bad rows among them', () => {
    const rows = Array.from({ length: 90_000 }, (_, i) =>
      i % 1000 === 7 ? [`${i}`] : [`${i}`, `${'filler\n'.repeat(14)}`, `${i % 2}`, 'b'],
    );
    const content = Papa.unparse([['id', 'memo', 'x', 'arm'], ...rows], { newline: '\n' });
    const expected = rows.map((cells, i) => (cells.length === 1 ? '' : ['0.67', '0.86'][i % 2]));
    const written = Papa.parse(score(content).text.trim()).data.slice(1);
    expect(written.map((cells) => `${cells[0]} ${cells[4]}`)).toEqual(expected.map((cell, i) => `${i} ${cell}`));
    expect(predict(team, input(content)).rows.map(({ probability }) => probability?.toFixed(2) ?? '')).toEqual(
      expected,
    );
  });

  test('of no rows is a header', () =>
    expect(score('x,arm\n')).toMatchObject({ rows: 0, text: 'x,arm,probability,predicted,note\n' }));

  test('never replaces its input, even through a link', () => {
    const path = file('data.csv', 'x,arm\n1,a\n');
    symlinkSync(path, file('link.csv'));
    expect(() => score('', { source: { name: 'data.csv', path }, out: file('link.csv') })).toThrow('the data itself');
    expect(readFileSync(path, 'utf8')).toBe('x,arm\n1,a\n');
  });

  test('that fails half way leaves the earlier file, and nothing else', () => {
    const out = file('earlier.csv', 'earlier');
    const before = readdirSync(file(''));
    const failing = {
      ...team,
      map: (task, ...rest) => (task.name === 'scored-piece' ? expect.fail('cancelled') : team.map(task, ...rest)),
    };
    expect(() => scoreFile(failing, { ...input('x,arm\n1,a\n'), out })).toThrow('cancelled');
    expect([readFileSync(out, 'utf8'), readdirSync(file(''))]).toEqual(['earlier', before]);
  });
});

test('a missing column is a refusal that names it', () => {
  const lacking = { ...input('x,group\n1,a\n'), from: 1, to: 1, out: file('out.csv') };
  for (const job of [predict, predictLines, scoreFile]) expect(() => job(team, lacking)).toThrow(/arm/);
  expect(() => judge(team, input('x,arm\n1,a\n'))).toThrow('"y"');
});

describe('predictLines', () => {
  const asked = input('arm;memo;x\na;;1\nb;"two\nlines";0\n\na;;-1,0\nc;;0\n');
  const linesOf = (from, to, kept = {}, crew = team) =>
    predictLines(crew, { ...asked, from, to }, kept).map(({ line, prediction }) => [
      line,
      prediction.probability?.toFixed(2),
    ]);

  test('gives the rows that touch the lines', () => {
    expect(linesOf(0, 9)).toEqual([
      [1, '0.75'],
      [2, '0.67'],
      [5, '0.25'],
      [6, undefined],
    ]);
    expect([linesOf(3, 3), linesOf(0, 0), linesOf(4, 4), linesOf(8, 9)]).toEqual([[[2, '0.67']], [], [], []]);
  });

  test('parses the file once', () => {
    const kept = {};
    linesOf(1, 1, kept);
    expect(linesOf(5, 5, kept, { ...team, map: () => expect.unreachable() })).toEqual([[5, '0.25']]);
  });

  test('gives 200 rows at most', () => {
    expect(predictLines(team, { ...input(`x,arm\n${'1,a\n'.repeat(300)}`), from: 0, to: 300 })).toHaveLength(200);
  });
});

describe('a test file', () => {
  test("is judged with the model's weights and threshold", () => {
    const { evaluation, rows, rowsScored } = judge(team, input(COUNTS));
    expect([rows, rowsScored, evaluation.confusion]).toEqual([
      8,
      8,
      [
        [6, 9],
        [6, 29],
      ],
    ]);
    expectNear([evaluation.scores.logLoss], [-model.fit.logLikelihood / 50], 1e-9);
  });

  test('leaves out and names the rows that cannot be judged', () => {
    const { evaluation, rowsScored, findings } = judge(
      team,
      input('x,arm,y\n1,a,YES\n0,a,no\n1,a,maybe\n1,a,\n1,c,no\n'),
    );
    expect([rowsScored, evaluation.scores.auc]).toEqual([2, 1]);
    expectNear([evaluation.scores.logLoss], [-Math.log(0.75 * 0.5) / 2], 1e-8);
    expect(findings.map(({ message }) => message).join()).toMatch(/maybe.*blank.*arm/);
    expect(() => judge(team, input('x,arm,y\n1,a,1\n'))).toThrow(/No row.*y is 1/);
  });
});
