// The table for which R and Python gave the analyses' expected values.
import { fitOn, fixture } from '../../support/trained';

export const DATA = fixture('analyses/data.csv');
export const PLAIN = { target: 'y', features: ['age', 'dose', 'region', 'member'] };

export const trained = (options, text = DATA) => fitOn(text, options);
