// What can be seen of the scripts without running them. test/scripts and test/spark run them.
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/core/results/finding';
import { parseModel } from '../../../src/engine/model-file';
import { fixture } from '../../support/trained';
import { exported } from './agree';
import { modelFrom, NAMES, REFUSED, scriptCase } from './script-cases';

const FORMATS = ['r', 'python', 'pyspark'];
const scriptOf = (format, name) => exported(format, scriptCase(name).model);
const recordOf = (name) => scriptCase(name).model.reproduction;
const columnOf = (name, column) => recordOf(name).columns.find((own) => own.name === column);

function expectRefusal(format, model, message) {
  expect(() => exported(format, model)).toThrow(Refusal);
  expect(() => exported(format, model)).toThrow(message);
}

describe.each(FORMATS)('%s', (format) => {
  test('refuses by name what its packages cannot do, and writes all else', () => {
    for (const name of NAMES) {
      const { model } = scriptCase(name);
      if (name in REFUSED[format]) expectRefusal(format, model, REFUSED[format][name]);
      else expect(exported(format, model), name).not.toMatch(/undefined|\[object|[^"]NaN|[@$]\d[^"]*$/);
    }
  });

  test("keeps the user's text inside texts and comments", () => {
    const script = scriptOf(format, 'hostile names, levels and classes');
    expect(script).toContain('quit()');
    const code = script.replaceAll(/"(?:[^"\\\n]|\\.)*"|'"'|#.*/g, '');
    expect(code).not.toMatch(/quit\(|DROP TABLE|<img|\$\{|["'`]/);
    expect(script.replaceAll(/#.*/g, '')).not.toContain('\u202E');
  });

  test('leaves the two lines in which Python looks for an encoding to itself', () => {
    const lines = scriptOf(format, 'a target that names an encoding').split('\n');
    expect(lines.findIndex((line) => line.includes('coding:'))).toBe(2);
  });

  test('refuses a fit that no package would arrive at', () => {
    const fit = (options) => modelFrom(fixture('analyses/data.csv'), 'data.csv', { features: ['age'], ...options });
    expectRefusal(format, fit({ solver: 'gd', maxIterations: 1 }), /did not converge/);
    expectRefusal(format, fit({ solver: 'sgd' }), /sgd stopped short/);
  });

  test('refuses a model of an earlier release, and one whose record is damaged', () => {
    const { model } = scriptCase('plain');
    expectRefusal(
      format,
      parseModel(fixture('models/version-1/derived.logit.json')),
      /earlier Logit Lab.*Train it again/,
    );
    expectRefusal(format, { ...model, reproduction: { ...model.reproduction, columns: [] } }, /damaged/);
    expectRefusal(format, { ...model, options: { ...model.options, where: 'system("ls")' } }, /damaged/);
    expectRefusal(format, { ...model, data: { ...model.data, name: 'folder/data.csv' } }, /damaged/);
  });

  test.each(['٣', '３', '3٫', '－3'])('refuses numbers that begin with %s, which it would misread', (start) => {
    const rows = Array.from({ length: 40 }, (_, i) => `${start}${i},${i % 3 ? 0 : 1}`);
    expectRefusal(format, modelFrom(['size,y', ...rows].join('\n'), 'data.csv', {}), /digits or marks of size/);
  });

  test('refuses dates in a form that it would misread', () => {
    const rows = Array.from({ length: 40 }, (_, row) => `${1 + (row % 9)}. März ${2000 + row},${row % 2}`);
    const options = { computed: [{ name: 'year', formula: 'year(seen)' }] };
    expectRefusal(format, modelFrom(['seen,y', ...rows].join('\n'), 'data.csv', options), /dates of seen/);
  });
});

test('a plain file gets a plain script', () => {
  const script = scriptOf('r', 'plain');
  expect(script).toContain('glm(y ~ age + dose + region + member, family = binomial, data = d');
  expect(script).not.toMatch(/function|gsub|readLines|Encoding|sep =/);
  for (const format of ['r', 'python']) expect(scriptOf(format, 'plain').split('\n').length).toBeLessThan(50);
});

test('a model records how its file was written', () => {
  expect(recordOf('plain').file).toEqual({
    encoding: 'utf-8',
    separator: ',',
    width: 10,
    linesAbove: 1,
    ragged: [],
    otherLines: [],
  });
  expect(recordOf('ragged rows').file.ragged).toEqual([
    [11, 14],
    [14, 14],
  ]);
  expect(recordOf('a repeated header and totals').file.otherLines).toEqual([
    [32, 32],
    [63, 63],
  ]);
  expect(recordOf('titles and units').file).toMatchObject({ linesAbove: 4, titled: true });
  expect(recordOf('a workbook').file.sheet).toEqual(['study.xlsx', 'Visits']);
});

test('and what its cells needed', () => {
  const [numbers, labels] = ['numbers as people write them', 'labels as people write them'];
  expect(columnOf('plain', 'age')).toEqual({ name: 'age', field: 0, numbers: true });
  expect(columnOf(numbers, 'mass')).toMatchObject({ unit: expect.stringMatching(/kg/i), gaps: ['?'] });
  expect(columnOf(numbers, 'coded')).toMatchObject({ missingCodes: ['-999'], gaps: ['#N/A', '.'], words: true });
  expect(columnOf(numbers, 'rate').rescaled).toBe('fractions');
  expect(columnOf(labels, 'zip').spellings).toEqual([['1875', '01875']]);
  expect(columnOf(labels, 'mood')).toMatchObject({ padded: true, quoted: true, gaps: ['9', 'Refused', 'n/a'] });
});

test('but no spelling of a name or of free text', () => {
  const rows = Array.from(
    { length: 60 },
    (_, row) => `${row === 1 ? 'ANN' : 'Ann'} Lee ${'x'.repeat(row || 1)},${row % 2}`,
  );
  const options = { computed: [{ name: 'letters', formula: 'length(name)' }] };
  expect(JSON.stringify(modelFrom(['name,y', ...rows].join('\n'), 'data.csv', options))).not.toMatch(/lee/i);
});
