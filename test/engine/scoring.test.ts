import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { parseOptions } from '../../src/core/options/parse';
import { predict, test as judge } from '../../src/engine/scoring/apply-model';
import { scoreFile } from '../../src/engine/scoring/write-predictions';
import { jobHandlers } from '../../src/engine/threads/leader';
import { scratch } from '../support/cli';
import { csvOf } from '../support/csv';
import { sourceOf } from '../support/table';
import { team } from '../support/team';
import { expectNear, trainOn } from '../support/trained';

// The odds are 1 at x = 0 in arm a, three times that for each unit of x, and twice that in arm b.
const COUNTS = 'x,arm,y,n\n0,a,no,6\n0,a,yes,6\n1,a,no,3\n1,a,yes,9\n0,b,no,4\n0,b,yes,8\n1,b,no,2\n1,b,yes,12\n';
const { model } = trainOn(COUNTS, { weights: 'n', folds: 0, threshold: 0.6 });
const file = scratch();
const input = (content, used = model) => ({ model: used, source: sourceOf(content), file: {} });

function score(content, more = {}) {
  const result = scoreFile(team, { ...input(content), out: file('out.csv', ''), ...more });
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
      ['', '', '', '', '', 'This row is blank.'],
      ['3', 'c', '0', '', '', expect.stringMatching(/arm.*c/)],
      ['4', 'a', '', '', '', expect.stringMatching(/x.*missing/)],
      ['5', 'a', '', '', '', 'This row has 2 fields, not 3.'],
      ['6', 'a', '1,extra', '', '', 'This row has 4 fields, not 3.'],
      ['7', '"a', '1', '', '', expect.stringContaining('quote')],
      ['8', 'b', '1.0', '0.86', 'yes', ''],
    ]);
    expect([rows, scored]).toEqual([9, 3]);
  });

  test("keeps the input's separator, decimal mark, line ends and byte-order mark", () => {
    expect(score('\uFEFFx;arm\r\n-1,0;a\r\n').text).toBe(
      '\uFEFFx;arm;probability;predicted;note\r\n-1,0;a;0,25;no;x is -1, outside the training range of 0 to 1\r\n',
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
      'x,arm,"\'@memo",probability,predicted,note\n-1.0,a,"\'=1+1",0.25,no,"x is -1, outside the training range of 0 to 1"\n',
    );
  });

  test('says which cells it guarded, and can itself be scored', () => {
    const zones = trainOn(COUNTS.replace('arm', '@zone').replaceAll(',a,', ',-05:00,').replaceAll('yes', '+ve'), {
      target: 'y',
      weights: 'n',
      folds: 0,
      positive: '+ve',
    }).model;
    const first = score('x,@zone,y\n+1 USD,-05:00,+ve\n0,b,no\n', { model: zones });
    expect(first.text).toContain(`"'+1 USD","'-05:00","'+ve",0.75,"'+ve",`);
    expect(first.findings).toMatchObject([{ code: 'guarded-cells', places: [{ line: 0 }, { line: 1 }, { line: 2 }] }]);
    const again = predict(team, input(first.bytes, zones));
    expectNear(
      again.rows.map(({ probability }) => probability),
      [3 / 4, 2 / 3],
      1e-8,
    );
    expect(judge(team, input(first.bytes, zones)).rowsScored).toBe(2);
  });

  test('keeps blank rows and repeated headers in their places, but not the blank lines at the end', () => {
    const content = 'x,arm\n\n1,a\n,\nx,arm\n0,b\n\n,\n';
    const { text, rows, scored, findings } = score(content);
    expect(text.split('\n').slice(1)).toEqual([
      ',,,,This row is blank.',
      '1,a,0.75,yes,',
      ',,,,This row is blank.',
      'x,arm,,,This line repeats the header.',
      '0,b,0.67,yes,',
      '',
    ]);
    expect([rows, scored]).toEqual([5, 2]);
    expect(findings.at(-1)).toMatchObject({
      message: expect.stringContaining('2 blank rows'),
      places: [{ line: 1 }, { line: 3 }],
    });
    expect(predict(team, input(content)).rows.map(({ label }) => label)).toEqual([null, 'yes', null, null, 'yes']);
  });

  test('scored again, gives no probability to the rows that only kept a place, until one is filled in', () => {
    const { text: once } = score('x,arm\n1,a\n\nx,arm\n0,b\n');
    const twice = score(once, { fill: true });
    expect([twice.rows, twice.scored]).toEqual([4, 2]);
    expect(twice.text.split('\n').slice(2, 4)).toEqual([
      ',,,,This row is blank.,,,This row is blank.',
      'x,arm,,,This line repeats the header.,,,This line repeats the header.',
    ]);
    expect(score(twice.text, { fill: true }).scored).toBe(2);
    expect(score(once.replace(',,,,This', '1,b,,,This')).scored).toBe(3);
  });

  test('scored again, gives no probability to a row that was ragged, until its note is cleared', () => {
    const { text: once } = score('x,arm,z\n1,a,0\n1,a\n0,b,0,extra\n0,b,"open\n0,b,0\n');
    const twice = score(once);
    expect([twice.rows, twice.scored]).toEqual([5, 2]);
    expect(twice.findings).toMatchObject([{ code: 'ragged-row', places: [{ line: 2 }, { line: 3 }, { line: 4 }] }]);
    expect(twice.text.split('\n')[2]).toMatch(/^1,a,,,,"This row has 2 fields, not 3.",,,.*Clear its note/);
    expect(score(twice.text).scored).toBe(2);
    expect(score(once.replace('"This row has 2 fields, not 3."', '')).scored).toBe(3);
  });

  test("notes a row's filled, unreadable and out-of-range cells", () => {
    const filling = trainOn(COUNTS, { weights: 'n', folds: 0, missing: 'fill' }).model;
    const notes = (used) =>
      Papa.parse(score('x,arm\nNA,a\nlots,a\n7,a\n1,a\n', { model: used }).text.trim(), { header: true }).data.map(
        ({ note }) => note,
      );
    const beyond = 'x is 7, outside the training range of 0 to 1, and may stand for a missing value';
    expect(notes(model)).toEqual(['x is missing', 'x is "lots", which is not a number', beyond, '']);
    expect(notes(filling)).toEqual([
      'x is missing, and was taken as 1',
      'x is "lots", which is not a number, and was taken as 1',
      beyond,
      '',
    ]);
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

  test('that was removed, as on Cancel, is not made again', () =>
    expect(() => score('x,arm\n1,a\n', { out: file('removed.csv') })).toThrow('ENOENT'));

  test('of no rows is a header', () =>
    expect(score('x,arm\n')).toMatchObject({ rows: 0, text: 'x,arm,probability,predicted,note\n' }));
});

test('a missing column is a refusal that names it', () => {
  const lacking = { ...input('x,group\n1,a\n'), from: 1, to: 1, out: file('out.csv') };
  for (const job of ['predict', 'predictLines', 'scoreFile'])
    expect(() => jobHandlers(team, () => {})[job](lacking)).toThrow(/arm/);
  expect(() => judge(team, input('x,arm\n1,a\n'))).toThrow('"y"');
});

describe('predictLines', () => {
  const asked = input('arm;memo;x\na;;1\nb;"two\nlines";0\n\na;;-1,0\nc;;0\n');
  const linesOf = (from, to, jobs = jobHandlers(team, () => {})) =>
    jobs.predictLines({ ...asked, from, to }).map(({ line, prediction }) => [line, prediction.probability?.toFixed(2)]);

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
    const watched = { ...team };
    const jobs = jobHandlers(watched, () => {});
    linesOf(1, 1, jobs);
    watched.map = () => expect.unreachable();
    expect(linesOf(5, 5, jobs)).toEqual([[5, '0.25']]);
  });

  test("gives the held-out verdict that Predictions lists, but only for the last run's model and file", () => {
    const text = csvOf(
      { x: (row) => (row === 3 ? '' : row % 11), y: (row) => ['no', 'yes'][+((row * row) % 7 < 2)] },
      60,
    );
    const jobs = jobHandlers(team, () => {});
    const training = { source: sourceOf(text), options: parseOptions({ target: 'y', threshold: 0.4 }), locate: false };
    const trained = jobs.train(training).model;
    const listed = jobs.analyse({ ...training, request: { kind: 'rows', order: 'file', offset: 0, count: 200 } }).rows;
    const heldOut = (content) =>
      jobs
        .predictLines({ ...input(content, trained), from: 0, to: 99 })
        .flatMap((row) => (row.heldOut ? [{ line: row.line, ...row.heldOut }] : []));
    expect(heldOut(text)).toEqual(
      listed.map(({ line, predicted, probability }) => ({
        line,
        label: predicted,
        probability: expect.closeTo(probability, 14),
      })),
    );
    expect([listed.length, heldOut(`${text}1,no\n`)]).toEqual([59, []]);
    jobs.train({ ...training, options: parseOptions({ target: 'y', penalty: 'l2' }) });
    expect(heldOut(text)).toEqual([]);
  });

  test('gives 200 rows at most', () => {
    expect(
      jobHandlers(team, () => {}).predictLines({ ...input(`x,arm\n${'1,a\n'.repeat(300)}`), from: 0, to: 300 }),
    ).toHaveLength(200);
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

  const messages = (content) => judge(team, input(content)).findings.map(({ message }) => message);

  test('says what its weights did to its rows', () => {
    expect(messages('x,arm,y,n\n1,a,yes,2\n0,a,no,\n0,b,no,0\n')).toEqual([
      '1 row was not judged, as n has no weight.',
      '1 row was not judged, as n gives a weight of 0.',
    ]);
    expect(messages('x,arm,y\n1,a,yes\n')).toEqual([expect.stringMatching(/weights in n, which this file lacks/)]);
    expect(() => messages('x,arm,y,n\n1,a,yes,2\n0,a,no,-1\n')).toThrow('n is -1 on line 3');
  });

  test('is known for the training file, also in another order', () => {
    const [header, ...rows] = COUNTS.trim().split('\n');
    for (const content of [COUNTS, [header, ...rows.toReversed()].join('\r\n')]) {
      expect(messages(content)).toEqual([expect.stringContaining('the rows that the model was trained on')]);
    }
    expect(messages(COUNTS.replace('12', '13'))).toEqual([]);
  });

  test('leaves out and names the rows that cannot be judged', () => {
    const { evaluation, rowsScored, findings } = judge(
      team,
      input('x,arm,y\n1,a,YES\n0,a,no\n1,a,maybe\n1,a,\n1,c,no\n'),
    );
    expect([rowsScored, evaluation.scores.auc]).toEqual([2, 1]);
    expectNear([evaluation.scores.logLoss], [-Math.log(0.75 * 0.5) / 2], 1e-8);
    expect(findings.map(({ message }) => message).join()).toMatch(/maybe.*blank.*arm/);
    expect(() => judge(team, input('x,arm,y\n1,a,2\n'))).toThrow(/No row.*y is 2/);
  });
});
