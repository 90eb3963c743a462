// A model that scores held-out rows worse than one that knows only how common each class is.
import { isPenalised } from '../../fit/plan';
import { significant } from '../../format';
import { setting, STOP_BALANCING } from '../../options/fixes';
import { isSearched } from '../../options/searched';
import { USE_RIDGE, type Finding, type Fix } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Outcome } from '../evidence';
import { AUTOMATIC_SETTINGS } from './convergence';

/** Up to this share above the intercept's loss, the model has learned nothing, but does no harm either. */
const SLIGHTLY = 1.01;

/** The likeliest cause, and its remedy. */
function diagnose({ method, options, converged }: Model): [string, Fix] {
  if (!converged && options.solver !== 'auto') return ['The fit did not converge.', AUTOMATIC_SETTINGS];
  if (options.classWeights === 'balanced') {
    return ['Balancing the classes has moved its probabilities away from the true ones.', STOP_BALANCING];
  }
  if (isSearched(options)) {
    return ['What is left of the search does not help.', { title: 'Undo Improve', change: { kind: 'undoSearch' } }];
  }
  if (!isPenalised({ method })) {
    return [
      'It has fitted chance patterns in the training rows, which a penalty would restrain.',
      setting(USE_RIDGE.title, { penalty: 'l2', lambda: null }),
    ];
  }
  if (options.lambda !== 'cv') {
    return [
      "The penalty's strength does not suit the data.",
      setting('Choose the strength by cross-validation', { lambda: null }),
    ];
  }
  const cause = 'The columns seem to say little about the target.';
  if (options.kernel) return [cause, setting('Switch the kernel off', { kernel: null })];
  if (method === 'l2')
    return [
      cause,
      setting('Try the lasso (L1), which can find a few useful columns among many', { penalty: 'l1', solver: null }),
    ];
  return [cause, setting('Try the kernel, which can find curved patterns', { penalty: null, kernel: {} })];
}

export function worseThanIntercept({ model }: Outcome): Finding[] {
  const { validation, target } = model;
  if (!validation || validation.logLoss <= validation.baselineLogLoss) return [];
  const [loss, baseline] = [validation.logLoss, validation.baselineLogLoss];
  const digits = Math.min(7, Math.max(3, 2 + Math.ceil(Math.log10(baseline / (loss - baseline)))));
  const [cause, fix] = diagnose(model);
  return [
    {
      code: 'worse-than-intercept',
      severity: loss > SLIGHTLY * baseline ? 'warning' : 'info',
      message:
        `The model predicts ${target.column} worse than the intercept alone, which gives every row the same probability: ` +
        `its held-out log loss is ${significant(loss, digits)}, against ${significant(baseline, digits)}. ${cause}`,
      columns: [],
      places: [],
      fixes: [fix],
    },
  ];
}
