// Which scores lead for a model, and how they were validated. The panel, the command line and the report all say this.
import { count, exactPercent, significant } from '../format';
import type { Model, Scores } from './model';

type Validated = Pick<Model, 'validation' | 'forward' | 'collection'>;

/** A class below this share is rare: never predicting it is then accurate, and useless. */
const RARE_SHARE = 0.1;

/** The held-out scores to go by: the forward ones where the data drift. */
export const leadingScores = ({ validation, forward }: Validated): Scores | null =>
  forward?.drift ? forward : validation;

/** The score that stands beside the AUC and the log loss, with what a model that knows nothing would get. */
export interface HitScore {
  kind: 'accuracy' | 'averagePrecision';
  /** In lower case. */
  name: string;
  value: number;
  baseline: number;
}

/** Accuracy, or where one of two classes is rare its average precision, whose baseline is its share. All are fractions. */
export function hitScore(scores: Scores): HitScore {
  const { accuracy, baselineAccuracy, averagePrecision, nonEventPrecision, eventShare = NaN } = scores;
  const kind = 'averagePrecision';
  if (averagePrecision !== undefined && eventShare < RARE_SHARE)
    return { kind, name: 'average precision', value: averagePrecision, baseline: eventShare };
  if (nonEventPrecision !== undefined && eventShare > 1 - RARE_SHARE)
    return { kind, name: 'non-event average precision', value: nonEventPrecision, baseline: 1 - eventShare };
  return { kind: 'accuracy', name: 'accuracy', value: accuracy, baseline: baselineAccuracy };
}

/** "AUC 0.771 and log loss 0.402". */
function briefly({ auc, logLoss }: Scores): string {
  return `${auc === null ? '' : `AUC ${significant(auc)} and `}log loss ${significant(logLoss)}`;
}

/** "whole groups of patient", or "rows". */
export const heldOutUnits = ({ collection }: Validated): string =>
  collection?.groups ? `whole groups of ${collection.groups.column}` : 'rows';

/** How the rows count in every held-out score, as "weighted by w". Null where they all count alike. */
export function weighting({ collection }: Validated): string | null {
  const { samplingWeights, prevalence } = collection ?? {};
  const ways = [
    ...(samplingWeights === undefined ? [] : [`by ${samplingWeights}`]),
    ...(prevalence === undefined ? [] : [`to a population with ${exactPercent(prevalence)} events`]),
  ];
  return ways.length > 0 ? `weighted ${ways.join(' and ')}` : null;
}

/** "2 random splits", where a search on many rows was judged on only some of the folds. Null where they all were. */
function someFolds({ validation, options }: Validated & Pick<Model, 'options'>): string | null {
  const { folds } = validation!;
  if (folds === 1) return 'one random split';
  return options.search && folds < options.folds ? `${folds} random splits` : null;
}

/** What the leading scores are from, as "5 folds". */
export function heldOutParts(model: Validated & Pick<Model, 'options'>): string {
  return model.forward?.drift ? 'the latest rows' : (someFolds(model) ?? `${model.validation!.folds} folds`);
}

/** How the leading scores were validated, with the other scores in time beside them. Null if there are none. */
export function howValidated(model: Validated & Pick<Model, 'options'>): string | null {
  const { validation, forward, collection } = model;
  if (!validation) return null;
  const weighted = weighting(model);
  const end = weighted ? `, ${weighted}` : '';
  const folds = someFolds(model) ?? `${validation.folds}-fold cross-validation`;
  const groups = collection?.groups;
  const random = groups
    ? `On held-out groups, by ${folds} of the ${count(groups.count)} groups of ${groups.column}${end}.`
    : `On held-out rows, by ${folds}${end}.`;
  if (!forward) return random;
  const later = `the latest rows (${forward.column} from ${forward.from})`;
  const [splits, give] = validation.folds === 1 ? ['A random split', 'gives'] : ['Random folds', 'give'];
  return forward.drift
    ? `On ${later}, fitted on the earlier ones${end}. ${splits}${groups ? ` of ${heldOutUnits(model)}` : ''} ${give} ${briefly(validation)}.`
    : `${random} On ${later}: ${briefly(forward)}.`;
}
