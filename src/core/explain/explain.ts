// A coefficient or a column in plain sentences, in the column's own units. Each sentence is plain text.
import { isSearched } from '../design/features';
import { familyFor } from '../family/response';
import { count, counted, eventText, exactPercent, list, percent, significant } from '../format';
import { madeFrom } from '../formulas/stored';
import { shortFormula } from '../formulas/words';
import { sigmoid } from '../math/logistic';
import type { Computed } from '../options/options';
import type { Model, Term } from '../results/model';
import type { ColumnReport } from '../results/report';
import { allowance } from './collection';
import type { Units } from './descriptions';
import { effectOf, type Effect } from './effect';
import { effectChart } from './effect-chart';
import { indexModel, type ModelIndex } from './model-index';
import { strongestTerms } from './term-groups';
import { ROUND_UNITS } from './units';
import { change, changeBetween, oddsOf } from './words';

const MOST_TERMS = 4;

export function explainTerm(
  model: Model,
  term: Term,
  column?: ColumnReport,
  index = indexModel(model),
  units: Units = ROUND_UNITS,
): string[] {
  if (term.feature === null) return [...explainIntercept(model, term), ...convergence(model)];
  if (isShrunkAway(model, term)) {
    return [
      `The penalty shrank ${term.name} to exactly zero, so it plays no part in the predictions.`,
      ...collinearity(column),
    ];
  }
  const effect = effectOf(index, term, units);
  if (model.recipe.features[term.feature].kind === 'kernel') return [effect.sentence, ...convergence(model)];
  return [effect.sentence, ...interval(model, term, effect), ...perDeviation(term, effect), ...caveats(model, column)];
}

/** A computed column has no header to rest the mouse on, so its sources speak for it. */
export function explainColumn(model: Model, name: string, column?: ColumnReport): string[] {
  const { target, recipe } = model;
  const made = madeFrom(recipe, name);
  const isUsed = (own: string) => recipe.inputs.some((input) => input.name === own);
  const written = ({ name, formula }: Computed) => `${name} = ${shortFormula(formula)}`;
  const predictors = made.filter((own) => isUsed(own.name));
  const through = [
    ...made.flatMap((own) =>
      own.name === target.column
        ? [`The target is computed from ${name}: ${written(own)}.`, ...explainTarget(model)]
        : [],
    ),
    ...(predictors.length > 0
      ? [`${name} ${isUsed(name) ? 'also ' : ''}acts through ${list(predictors.map(written), 3)}.`]
      : []),
    ...(predictors.length === 1 && !isUsed(name) ? explainOwn(model, predictors[0].name) : []),
  ];
  const hasPart = isUsed(name) || name === target.column || explainRole(model, name) !== null;
  return hasPart || through.length === 0 ? [...explainOwn(model, name, column), ...through] : through;
}

function explainOwn(model: Model, name: string, column?: ColumnReport): string[] {
  const { target, recipe } = model;
  if (name === target.column) return explainTarget(model);
  const role = explainRole(model, name);
  if (role) return [role];
  if (!recipe.inputs.some((input) => input.name === name)) {
    return [`${name} is not in the model${column?.reason ? `: ${column.reason}` : ''}.`];
  }
  const index = indexModel(model);
  const reads = new Set(index.byColumn.get(name));
  const terms = model.terms.filter(({ feature }) => feature !== null && reads.has(feature));
  if (terms.length === 0) return [`${name} has no coefficient: it is an exact combination of earlier columns.`];
  if (terms.length === 1) return explainTerm(model, terms[0], column, index);
  if (terms.some((term) => isSearched(recipe, term)))
    return [...explainSearched(index, name, terms.length), ...caveats(model, column)];

  const readable = terms.filter(({ feature }) => recipe.features[feature!].kind !== 'kernel');
  const active = readable.filter((term) => !isShrunkAway(model, term));
  const strongest = strongestTerms(active, MOST_TERMS);
  const sentences = strongest.map((term) => {
    const effect = effectOf(index, term, ROUND_UNITS);
    return [effect.sentence, ...interval(model, term, effect)].join(' ');
  });
  const [weaker, shrunk] = [active.length - strongest.length, readable.length - active.length];
  if (weaker > 0) sentences.push(`${name} has ${counted(weaker, 'weaker term')} besides.`);
  if (shrunk > 0)
    sentences.push(
      `The penalty shrank ${count(shrunk)} of the ${count(readable.length)} terms of ${name} to exactly zero.`,
    );
  if (readable.length < terms.length) {
    sentences.push(
      `${name} acts through the kernel, together with the other columns, so no one number gives its effect.`,
    );
  }
  return [...sentences, ...caveats(model, column)];
}

/** A search gives a column dozens of terms, which mean little one by one. Its effect chart says what they add up to. */
function explainSearched(index: ModelIndex, name: string, terms: number): string[] {
  const { summary, partners } = effectChart(index, name, null)!;
  const together = partners.length > 0 ? `, some of them together with ${list(partners, 3)}` : '';
  const held = index.inputs.size > 1 ? ['That is with the other columns at typical values.'] : [];
  return [summary, ...held, `Improve gave ${name} ${counted(terms, 'term')}${together}.`];
}

/** A fit that diverged also ends on zeros, which no penalty chose. */
export const isShrunkAway = ({ method, converged }: Model, { estimate }: Term) =>
  converged && estimate === 0 && (method === 'l1' || method === 'elasticnet');

/** For a column that says how the rows were collected. Null for any other. */
function explainRole({ options, collection, target, recipe, forward }: Model, name: string): string | null {
  if (recipe.inputs.some((input) => input.name === name)) return null;
  if (name === collection?.samplingWeights)
    return `${name} holds sampling weights: how many cases of the population each row stands for. Their scale changes nothing.`;
  if (name === options.weights) return `${name} holds frequency weights: each row counts that many times.`;
  if (name === options.trials)
    return `${name} counts each row's trials, among which ${target.column} counts the events.`;
  if (name === options.failures) return `${name} counts each row's non-events, and ${target.column} its events.`;
  if (name === collection?.groups?.column) {
    const groups = counted(collection.groups.count, 'group');
    return `${name} says which rows belong together (${groups}). It is no predictor: whole groups are held out, and standard errors are clustered by it.`;
  }
  if (name === forward?.column)
    return `${name} orders the rows in time. It is no predictor: the model is also fitted on the rows before ${forward.from}, and judged on the rest.`;
  return null;
}

function explainTarget({ target, collection }: Model): string[] {
  const { column, classes, counts } = target;
  const { event, sharesSlopes } = familyFor(target);
  const total = counts.reduce((sum, weight) => sum + weight);
  if (event !== null) {
    const cases = target.family === 'trials' ? `the ${counted(total, 'trial')} used` : 'the rows used';
    const weighted = collection?.samplingWeights === undefined ? '' : `, weighted by ${collection.samplingWeights}`;
    const { prevalence } = collection ?? {};
    return [
      `${column} is the target. The model gives the probability that ${eventText(target)}, which holds in ${percent(counts[event] / total)} of ${cases}${weighted}.`,
      ...(prevalence === undefined
        ? []
        : [`Its probabilities are for a population where that share is ${exactPercent(prevalence)}.`]),
    ];
  }
  const shares = list(
    classes.map((label, k) => `${label} (${percent(counts[k] / total)})`),
    10,
  );
  return [
    sharesSlopes
      ? `${column} is the target, with the classes ${shares}, from lowest to highest. Odds are of a higher class, and each odds ratio holds at every cut between two classes.`
      : `${column} is the target, with the classes ${shares}. Odds are against ${classes[0]}.`,
  ];
}

/** An intercept, or a cut between two ordered classes. */
function explainIntercept(model: Model, term: Term): string[] {
  const { target, recipe, collection } = model;
  const { inputs, features } = recipe;
  // The cuts come first, in the order of the classes.
  const cut = familyFor(target).sharesSlopes ? model.terms.findIndex(({ name }) => name === term.name) : null;
  const event =
    cut === null ? eventText(target) : `${target.column} is ${target.classes[cut]}${cut > 0 ? ' or lower' : ''}`;
  const noun = cut === null ? 'intercept' : 'cut';
  const sentences =
    cut === null
      ? []
      : [
          `This cut parts ${target.classes[cut]} from ${target.classes[cut + 1]}. It is no effect, and has no odds ratio.`,
        ];
  const moved =
    collection?.prevalence === undefined
      ? []
      : [
          `The intercept was moved from the file's share of events to the population's, ${exactPercent(collection.prevalence)}.`,
        ];
  if (features.some(({ kind }) => kind !== 'column' && kind !== 'missing')) {
    const odds = cut === null ? oddsOf(model, term) : `the odds that ${event}`;
    return [
      ...sentences,
      `The ${noun} sets the overall level of ${odds}. Beside derived terms it has no meaning alone.`,
      ...moved,
    ];
  }
  const has = (kind: string) => inputs.some((input) => input.kind === kind);
  const origin = [has('number') && 'every number at 0', has('category') && 'every category at its reference level'];
  const [subject, verb, show] =
    event !== null
      ? [`the probability that ${event}`, 'is', (score: number) => percent(sigmoid(score))]
      : [oddsOf(model, term), 'are', (score: number) => significant(Math.exp(score))];
  sentences.push(`With ${origin.filter(Boolean).join(' and ')}, ${subject} ${verb} ${show(term.estimate)}.`);
  if (term.interval) sentences.push(`The 95% interval is ${show(term.interval[0])} to ${show(term.interval[1])}.`);
  sentences.push(...dependence(model), ...moved);
  const never = inputs.filter((input) => input.kind === 'number' && (input.minimum > 0 || input.maximum < 0));
  if (never.length > 0) {
    sentences.push(
      `No row is like that, since 0 is outside the range of ${list(
        never.map(({ name }) => name),
        3,
      )}: the ${noun} only anchors the model.`,
    );
  }
  return sentences;
}

export function interval(
  { intervals }: Pick<Model, 'intervals'>,
  { interval: ends }: Pick<Term, 'interval'>,
  { step }: Pick<Effect, 'step'>,
): string[] {
  if (!ends) return [];
  const span =
    step === null ? ends.map((end) => significant(end)).join(' to ') : changeBetween(step * ends[0], step * ends[1]);
  const name = `95% ${intervals === 'profile' ? 'profile ' : ''}interval${step === null ? ' of the coefficient' : ''}`;
  const doubt = ends[0] <= 0 && ends[1] >= 0 ? ', which includes no effect at all' : '';
  return [`The ${name} is ${span}${doubt}.`];
}

function perDeviation({ estimate, deviation }: Term, { quantity, step }: Effect): string[] {
  if (quantity === undefined) return [];
  return [
    `For each standard deviation of ${quantity} (${significant(deviation)}), the odds are ${change(estimate * deviation)}.`,
    ...(step === 1 ? [] : [`The coefficient itself, for an increase of 1, is ${significant(estimate, 4)}.`]),
  ];
}

export function caveats(model: Model, column?: ColumnReport): string[] {
  const sentences = [...dependence(model), ...convergence(model), ...collinearity(column)];
  if (model.method === 'firth')
    sentences.push("This is Firth's estimate, which stays finite even where the classes are separated.");
  else if (model.method !== 'ml')
    sentences.push('The penalty shrinks estimates towards no effect, so they have no interval.');
  return [...sentences, 'This is an association in the data, and need not be a cause.'];
}

function dependence(model: Model): string[] {
  const allowed = model.intervals && allowance(model);
  return allowed ? [`Intervals ${allowed}.`] : [];
}

function convergence({ converged }: Model): string[] {
  return converged ? [] : ['The fit did not converge, so this is only where it stopped: do not rely on it.'];
}

function collinearity(column?: ColumnReport): string[] {
  if (!column || column.partners.length === 0) return [];
  const terms = column.degreesOfFreedom > 1 ? ` over ${count(column.degreesOfFreedom)} terms` : '';
  const vif = column.vif === null ? '' : ` (VIF ${significant(column.vif)}${terms})`;
  return [
    `${column.name} is collinear with ${list(column.partners)}${vif}, so the data can hardly tell their effects apart.`,
  ];
}
