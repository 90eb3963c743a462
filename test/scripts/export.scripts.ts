// Runs the R and Python scripts. docs/scripts.md says what to install.
import { describe } from 'vitest';
import { exported } from '../core/export/agree';
import { modelFrom, SPARE_SEPARATORS } from '../core/export/script-cases';
import { expectEstimates, testScripts } from './run';

const model = modelFrom(SPARE_SEPARATORS, 'data.csv', {});
const spareSeparators = (format) => ({
  title: 'separators after some rows',
  script: exported(format, model),
  files: [['data.csv', SPARE_SEPARATORS]],
  check: (result) => expectEstimates(result, model),
});

describe('R', () => testScripts('r', [spareSeparators('r')]));
describe('Python', () => testScripts('python', [spareSeparators('python')]));
