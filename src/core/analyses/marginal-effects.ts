// Average marginal effects: the mean slope of a probability in a number, or its mean change from the reference to a
// level or bin. The standard error is the delta method's √(g'Cg), with g the effect's gradient in the coefficients.
import { basesOf } from '../design/basis';
import type { Design } from '../design/design';
import { binSamples, featuresByColumn } from '../design/features';
import { familyFor } from '../family/response';
import type { Fit } from '../fit/fit';
import { count } from '../format';
import { covarianceReader, type InferredFit } from '../inference/covariance';
import type { NumberTerm } from '../kernels/matrix';
import { sharedIntegers } from '../math/shared';
import { addScaled, moved } from '../math/vector';
import type { Condition } from '../options/options';
import { Refusal } from '../results/finding';
import type { Model } from '../results/model';
import type { Analyses } from '../results/on-request';
import type { Team } from '../team';
import { asInPopulation, prevalenceShift } from '../validation/held-out-scores';
import { requireConverged } from './applicable';
import { scenarioTask, type Outcome, type Scenario } from './scenario';

const MOST_LEVELS = 2000;

/** The difference between two scenarios, or the slope in a number that has one plain term. */
type Effect = { name: string } & ({ from: Scenario; to: Scenario } | { plain: NumberTerm });

export function marginalEffects(team: Team, fit: InferredFit, model: Model): Analyses['marginalEffects'] {
  requireApplicable(fit, model);
  const { selection, options } = fit.plan;
  const coefficients = fit.coefficients.with(0, fit.coefficients[0] + prevalenceShift(selection.target, options));
  const read = fit.noInference === null ? covarianceReader(team, fit) : null;
  const { design } = fit.regressors;
  const family = familyFor(model.target);
  const { classes } = model.target;
  const effects = listEffects(design);
  const scoreSteps = Array.from({ length: family.outputs }, (_, output) =>
    bothSides((side) => ({ kind: 'score', output, side })),
  );
  const differences = [...scoreSteps, ...effects.filter((effect) => 'from' in effect)];
  const scenarios = [...new Set(differences.flatMap(({ from, to }) => [from, to]))];

  const cells = design.inputs.map((input) => input.cells);
  const { table } = selection;
  const sample = asInPopulation(selection.sample, fit.plan);
  const work = {
    design,
    cells,
    tableRows: table.rows,
    family: family.name,
    classes: family.classes,
    baselineLabels: sharedIntegers(table.rows),
    sample,
    coefficients,
    gradients: read !== null,
    scenarios,
  };
  const outcomes = new Map(team.map(scenarioTask, work, scenarios.length).map((outcome, i) => [scenarios[i], outcome]));
  const difference = ({ from, to }: { from: Scenario; to: Scenario }): Outcome =>
    outcomes.get(to)!.map(({ mean, gradient }, k) => {
      const before = outcomes.get(from)![k];
      return { mean: mean - before.mean, gradient: moved(gradient, -1, before.gradient) };
    });
  const scoreSlopes = scoreSteps.map(difference);

  return effects.flatMap((effect) => {
    team.checkpoint();
    const outcome = 'plain' in effect ? plainSlope(fit, effect.plain, scoreSlopes) : difference(effect);
    return outcome
      .map(({ mean, gradient }, k) => ({
        name: effect.name,
        class: classes[k],
        effect: mean,
        standardError: read && Math.sqrt(Math.max(0, read([gradient])[0][0])),
      }))
      .filter((_, k) => family.reported.includes(k));
  });
}

function requireApplicable(fit: Fit, { options, recipe }: Model): void {
  requireConverged(fit, 'Marginal effects');
  if (options.classWeights === 'balanced') {
    throw new Refusal('Marginal effects need calibrated probabilities, which balanced class weights do not give.');
  }
  const levels = recipe.inputs.reduce((sum, input) => sum + (input.kind === 'category' ? input.levels.length : 0), 0);
  if (levels > MOST_LEVELS) {
    throw new Refusal(
      `Marginal effects score every row at every level. This model has ${count(levels)} levels, ` +
        `and the limit is ${count(MOST_LEVELS)}.`,
    );
  }
}

const bothSides = (at: (side: 1 | -1) => Scenario) => ({ from: at(-1), to: at(1) });

const hasSlope = (rules: Condition[][], column: string) =>
  rules.some((rule) => rule.some((condition) => condition.column === column && 'from' in condition));

/** A number or level whose term was dropped as redundant has no effect of its own, and is not listed. */
function listEffects({ recipe, terms, matrix }: Design): Effect[] {
  const bases = basesOf(recipe);
  const byColumn = featuresByColumn(recipe);
  const keptTerms = new Set(terms.map(({ index }) => index));
  const keptFeatures = new Set(terms.map(({ feature }) => feature));
  const numberOf = new Map(matrix.numbers.map((number) => [terms[number.term].feature, number]));

  return recipe.inputs.flatMap((column, input): Effect[] => {
    const all = byColumn.get(column.name)!;
    const ofKind = (kind: string) => all.filter((feature) => recipe.features[feature].kind === kind);
    const [plain] = ofKind('column');
    /** From the first value to each later one. `owner` has a term for each of them, if there is such a feature. */
    const changes = (features: number[], values: number[], name: (term: number) => string, owner?: number) => {
      const [from, ...later] = values.map((value): Scenario => ({ kind: 'set', input, features, value }));
      return later
        .map((to, term) => ({ name: name(term), from, to }))
        .filter((_, term) => owner === undefined || keptTerms.has(bases[owner].first + term));
    };
    if (column.kind === 'category') {
      return changes(all, [...column.levels.keys()], (term) => `${column.name}=${column.levels[term + 1]}`, plain);
    }

    const effects: Effect[] = [];
    const features: number[] = [];
    for (const position of all.filter((feature) => keptFeatures.has(feature))) {
      const feature = recipe.features[position];
      // A value in each bin; or any value, and then a missing one.
      const values = feature.kind === 'bins' ? binSamples(feature) : feature.kind === 'missing' && [0, NaN];
      if (values) effects.push(...changes([position], values, (t) => bases[position].name(t), position));
      else if (feature.kind !== 'rules' || hasSlope(feature.rules, column.name)) features.push(position);
    }
    if (features.length === 0) return effects;
    const slope =
      features.length === 1 && features[0] === plain
        ? { plain: numberOf.get(plain)! }
        : bothSides((side) => ({ kind: 'step', input, features, side }));
    return [{ name: column.name, ...slope }, ...effects];
  });
}

/** By the chain rule, Σ over classes of (slope in that class's log-odds) × coefficient: no pass of its own. */
function plainSlope(
  { coefficients, regressors: { design } }: Fit,
  { term, scale }: NumberTerm,
  scoreSlopes: Outcome[],
): Outcome {
  return scoreSlopes[0].map((first, k) => {
    const gradient = new Float64Array(first.gradient.length);
    let mean = 0;
    scoreSlopes.forEach((slopes, output) => {
      const at = output * design.matrix.size + term;
      mean += (slopes[k].mean * coefficients[at]) / scale;
      if (gradient.length === 0) return;
      addScaled(gradient, coefficients[at] / scale, slopes[k].gradient);
      gradient[at] += slopes[k].mean / scale;
    });
    return { mean, gradient };
  });
}
