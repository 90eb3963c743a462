// The models of test/fixtures/effects/make.R, each as it comes back from its file.
import { indexModel } from '../../../src/core/explain/model-index';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { fitOn, fixture } from '../../support/trained';

export const R = JSON.parse(fixture('effects/expected.json'));

const spline = { kind: 'spline', column: 'age', degreesOfFreedom: 4 };
const cross = (...columns) => ({ kind: 'cross', columns });
const ALL = { features: ['age', 'dose', 'income', 'arm', 'sex'], group: false };

export const CURVED = { ...ALL, derived: [spline, cross('dose', 'sex'), { kind: 'log', column: 'income' }] };
export const OTHERS = {
  ...ALL,
  derived: [
    { kind: 'polynomial', column: 'age', degree: 3 },
    { kind: 'bins', column: 'dose', edges: [1.7, 3.2] },
    cross('arm', 'sex'),
  ],
};
export const NUMBERS = { ...ALL, derived: [cross('dose', 'age')] };
export const SPLINE = { ...ALL, derived: [spline] };
export const PLAIN = { ...SPLINE, features: ['age', 'dose', 'arm'] };

export const saved = (options, text = fixture('effects/data.csv')) =>
  indexModel(parseModel(formatModel(fitOn(text, options).model)));
