import { expect, test } from 'vitest';
import { largePartFilter } from '../../../src/editor/panel/large-parts';
import { FIRST_PAGE, viewerOf } from '../../../src/editor/panel/model-view';
import { wholeState } from '../../../webview/whole-state';
import { trainOn } from '../../support/trained';
import { customers } from '../customers';

function stateOf(options) {
  const { model, report } = trainOn(customers(), { target: 'churn', ...options });
  return { table: report.table, report, model: viewerOf(model, report.columns).page(FIRST_PAGE) };
}

test('the page ends with each whole state, though it is sent only the large parts that changed', () => {
  const [first, empty] = [stateOf({}), { table: null, report: null, model: null }];
  const all = ['table', 'columns', 'evaluation', 'inputs', 'terms'];
  const filter = largePartFilter();
  let page = null;
  for (const [state, changed] of [
    [empty, all],
    [first, all],
    [first, []],
    [stateOf({ seed: 2 }), ['evaluation']],
    [stateOf({ exclude: ['tax'] }), all.slice(1)],
    [empty, all],
    [first, all],
  ]) {
    const sent = JSON.parse(JSON.stringify(filter(state as never)));
    page = wholeState(sent.state, sent.changed, page);
    expect(Object.keys(sent.changed)).toEqual(changed);
    expect(page).toEqual(JSON.parse(JSON.stringify(state)));
  }
});
