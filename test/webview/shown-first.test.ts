import { expect, test } from 'vitest';
import { shownFirst } from '../../webview/summary/shown-first';
import { fitOn, fixture } from '../support/trained';

test('of two columns that are collinear with each other, the first screen has one finding', () => {
  const { findings } = fitOn(fixture('../../media/samples/churn.csv'), { target: 'churned' }).report;
  expect(findings.slice(0, 2).map(({ code }) => code)).toEqual(['collinear', 'collinear']);
  expect(shownFirst(findings, true)).toBe(1);
  expect(shownFirst(findings.slice(1), true)).toBeGreaterThan(1);
});
