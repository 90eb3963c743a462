import type { Method } from './model';

/** What people read. */
export const METHODS: Record<Method, string> = {
  ml: 'maximum likelihood',
  firth: "Firth's method",
  l1: 'lasso (L1)',
  l2: 'ridge (L2)',
  elasticnet: 'elastic net',
};
