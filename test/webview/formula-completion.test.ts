import { expect, test } from 'vitest';
import { summarise } from '../../src/core/table/summary';
import { completions } from '../../webview/setup/formula-completion';
import { tableOf } from '../support/table';

const { columns } = summarise(tableOf('age,agent,Weight (kg),region\n1,2,3,north\n4,5,6,"say ""hi"""'));

/** What the formula becomes with each completion at the bar. */
function completed(marked) {
  const formula = marked.replace('|', '');
  const offers = completions(formula, marked.indexOf('|'), columns);
  return offers.map(({ text, from, to }) => formula.slice(0, from) + text + formula.slice(to));
}

test.each([
  ['2 * ag|', ['2 * age', '2 * agent']],
  ['wei| + 1', ['`Weight (kg)` + 1']],
  ['kg|', ['`Weight (kg)`']],
  ['`Weight (|', ['`Weight (kg)`']],
  ['`We|x` + 1', ['`Weight (kg)` + 1']],
  ['age > 1 and sq|', ['age > 1 and sqrt(']],
  ['region in ("north", "s|', ['region in ("north", "say ""hi"""']],
  // Enter must not change what is complete, and an operator is no name.
  ['1 + age|', []],
  ['age > 1 a|', []],
  ['2|', []],
  ['region == "north"|', []],
  ['contains(region, "ag|', []],
])('%s', (marked, expected) => expect(completed(marked)).toEqual(expected));
