// A coefficient or a column in plain sentences, in the column's own units. Each sentence is plain text.
import { eventOf, familyFor } from '../family/response';
import { count, counted, list, percent, ratioWithInterval, significant } from '../format';
import { sigmoid } from '../math/logistic';
import type { Model, Term } from '../results/model';
import type { ColumnReport } from '../results/report';
import { effectOf, indexRecipe, type Effect } from './effect';
import { change, changeBetween, oddsOf } from './words';

const MOST_TERMS = 4;

export function explainTerm(
  model: Model,
  term: Term,
  column?: ColumnReport,
  index = indexRecipe(model.recipe),
): string[] {
  if (term.feature === null) return [...explainIntercept(model, term), ...convergence(model)];
  if (isShrunkAway(model, term)) {
    return [
      `The penalty shrank ${term.name} to exactly zero, so it plays no part in the predictions.`,
      ...collinearity(column),
    ];
  }
  const effect = effectOf(model, term, index);
  if (model.recipe.features[term.feature].kind === 'kernel') return [effect.sentence, ...convergence(model)];
  return [effect.sentence, ...interval(model, term, effect), ...perDeviation(term, effect), ...caveats(model, column)];
}

export function explainColumn(model: Model, name: string, column?: ColumnReport): string[] {
  const { target, recipe, options } = model;
  if (name === target.column) return explainTarget(model);
  if (name === options.weights) return [`${name} holds frequency weights: each row counts that many times.`];
  if (!recipe.inputs.some((input) => input.name === name)) {
    return [`${name} is not in the model${column?.reason ? `: ${column.reason}` : ''}.`];
  }
  const index = indexRecipe(recipe);
  const reads = new Set(index.byColumn.get(name));
  const terms = model.terms.filter(({ feature }) => feature !== null && reads.has(feature));
  if (terms.length === 0) return [`${name} has no coefficient: it is an exact combination of earlier columns.`];
  if (terms.length === 1) return explainTerm(model, terms[0], column, index);

  const readable = terms.filter(({ feature }) => recipe.features[feature!].kind !== 'kernel');
  const active = readable.filter((term) => !isShrunkAway(model, term));
  const strength = ({ estimate, deviation }: Term) => Math.abs(estimate * deviation);
  const strongest = new Set(active.toSorted((a, b) => strength(b) - strength(a)).slice(0, MOST_TERMS));
  const sentences = active
    .filter((term) => strongest.has(term))
    .map((term) => {
      const effect = effectOf(model, term, index);
      return [effect.sentence, ...interval(model, term, effect)].join(' ');
    });
  const [weaker, shrunk] = [active.length - strongest.size, readable.length - active.length];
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

/** A fit that diverged also ends on zeros, which no penalty chose. */
const isShrunkAway = ({ method, converged }: Model, { estimate }: Term) =>
  converged && estimate === 0 && (method === 'l1' || method === 'elasticnet');

function explainTarget({ target }: Model): string[] {
  const { column, classes, counts } = target;
  const { event } = familyFor(target);
  const total = counts.reduce((sum, weight) => sum + weight);
  if (event !== null) {
    const share = percent(counts[event] / total);
    return [
      `${column} is the target. The model gives the probability that ${column} = ${classes[event]}, which holds in ${share} of the rows used.`,
    ];
  }
  const shares = classes.map((label, k) => `${label} (${percent(counts[k] / total)})`);
  return [`${column} is the target, with the classes ${list(shares, 10)}. Odds are against ${classes[0]}.`];
}

function explainIntercept(model: Model, term: Term): string[] {
  const { inputs, features } = model.recipe;
  const event = eventOf(model.target);
  if (features.some(({ kind }) => kind !== 'column' && kind !== 'missing')) {
    return [
      `The intercept sets the overall level of ${oddsOf(model, term)}. Beside derived terms it has no meaning alone.`,
    ];
  }
  const has = (kind: string) => inputs.some((input) => input.kind === kind);
  const origin = [has('number') && 'every number at 0', has('category') && 'every category at its reference level'];
  const [subject, verb, show] =
    event !== null
      ? [`the probability that ${model.target.column} = ${event}`, 'is', (score: number) => percent(sigmoid(score))]
      : [oddsOf(model, term), 'are', (score: number) => significant(Math.exp(score))];
  const sentences = [`With ${origin.filter(Boolean).join(' and ')}, ${subject} ${verb} ${show(term.estimate)}.`];
  if (term.interval) sentences.push(`The 95% interval is ${show(term.interval[0])} to ${show(term.interval[1])}.`);
  const never = inputs.filter((input) => input.kind === 'number' && (input.minimum > 0 || input.maximum < 0));
  if (never.length > 0) {
    sentences.push(
      `No row is like that, since 0 is outside the range of ${list(
        never.map(({ name }) => name),
        3,
      )}: the intercept only anchors the model.`,
    );
  }
  return sentences;
}

function interval({ intervals }: Model, { interval: ends }: Term, { step }: Effect): string[] {
  if (!ends) return [];
  const span =
    step === null ? ends.map((end) => significant(end)).join(' to ') : changeBetween(step * ends[0], step * ends[1]);
  const name = `95% ${intervals === 'profile' ? 'profile ' : ''}interval${step === null ? ' of the coefficient' : ''}`;
  const doubt = ends[0] <= 0 && ends[1] >= 0 ? ', which includes no effect at all' : '';
  return [`The ${name} is ${span}${doubt}.`];
}

function perDeviation({ estimate, deviation }: Term, { quantity }: Effect): string[] {
  const effect = estimate * deviation;
  return [
    quantity === undefined
      ? `For comparing terms: the odds ratio per standard deviation of this one is ${ratioWithInterval(Math.exp(effect), null).ratio}.`
      : `For each standard deviation of ${quantity} (${significant(deviation)}), the odds are ${change(effect)}.`,
  ];
}

function caveats(model: Model, column?: ColumnReport): string[] {
  const sentences = [...convergence(model), ...collinearity(column)];
  if (model.method === 'firth')
    sentences.push("This is Firth's estimate, which stays finite even where the classes are separated.");
  else if (model.method !== 'ml')
    sentences.push('The penalty shrinks estimates towards no effect, so they have no interval.');
  return [...sentences, 'This is an association in the data, and need not be a cause.'];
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
