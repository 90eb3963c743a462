// Runs the PySpark scripts in a local Spark. docs/export.md says what to install.
import { expect } from 'vitest';
import { exported } from '../core/export/agree';
import { modelFrom } from '../core/export/script-cases';
import { expectEstimates, testScripts } from '../scripts/run';
import { PIECES } from '../support/pieces';
import { fixture } from '../support/trained';

const all = fixture('design/train.csv');
const [header, ...rows] = all.trim().split('\n');
const options = { ...PIECES, missing: 'drop', newLevels: 'unscored', penalty: 'l2', lambda: 0.01 };
const sample = modelFrom([header, ...rows.slice(0, 150)].join('\n'), 'sample.csv', options);
const whole = modelFrom(all, 'all.csv', options);
const unusable = ['54,10,0,a new plan,north,1,web,2,0,a', '54,N/A,0,basic,north,1,web,2,0,a', '54,10'];

testScripts('pyspark', [
  {
    title: 'a model of a sample is trained on all the rows, but for those with a new level or a gap',
    script: exported('pyspark', sample),
    files: [['all.csv', [header, ...unusable, ...rows].join('\n')]],
    check(result) {
      expectEstimates(result, whole);
      expect(result.printed).toContain(`${whole.data.rowsUsed} of ${rows.length + 2} rows are used.`);
    },
  },
]);
