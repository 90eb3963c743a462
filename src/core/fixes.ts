// Fixes that several findings and refusals offer.
import type { Fix } from './finding';

export const USE_RIDGE: Fix = {
  title: 'Use a ridge (L2) penalty',
  change: { kind: 'set', options: { penalty: 'l2' } },
};

export const AUTOMATIC_SOLVER: Fix = {
  title: 'Choose the solver automatically',
  change: { kind: 'set', options: { solver: null } },
};
