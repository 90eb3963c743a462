import { expect, test, vi } from 'vitest';
import { axisColumns } from '../../webview/views/predictions/boundary';

// These need a page.
vi.mock('../../webview/host', () => ({}));
vi.mock('../../webview/charts/plot', () => ({}));

test('the boundary starts on columns that are not flags', () => {
  const number = (name, minimum, maximum) => ({ kind: 'number', name, minimum, maximum });
  const inputs: any = [
    number('senior', 0, 1),
    { kind: 'category', name: 'plan' },
    number('age', 18, 90),
    number('share', 0.1, 0.9),
  ];
  expect(axisColumns(inputs)).toEqual(['age', 'share', 'senior']);
});
