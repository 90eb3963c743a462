// What the schema cannot say: that a model's parts fit each other. Each check gives the first fault, or nothing.
import { basesOf, countTerms } from '../core/design/basis';
import { featureColumns } from '../core/design/features';
import { LIMITS } from '../core/limits';
import type { Model } from '../core/model';
import type { Feature, Input, Recipe } from '../core/recipe';

type Fault = string | undefined;

const repeats = (names: string[]) => new Set(names).size < names.length;
const rises = (values: number[]) => values.every((value, i) => i === 0 || value > values[i - 1]);

function inputFault(input: Input): Fault {
  if (input.kind === 'number') return undefined;
  if (repeats(input.levels)) return `${input.name} lists a level twice`;
  const stranger = [input.typical, input.fill].find((level) => level !== null && !input.levels.includes(level));
  return stranger === undefined ? undefined : `${stranger} is not a level of ${input.name}`;
}

function fitsInputs(feature: Feature, inputs: Map<string, Input>): boolean {
  if (!featureColumns(feature).every((name) => inputs.has(name))) return false;
  const levels = (name: string) => {
    const input = inputs.get(name)!;
    return input.kind === 'category' ? input.levels.length : 0;
  };
  switch (feature.kind) {
    case 'column':
      return true;
    case 'cross':
      return feature.pairs.every((pair) => pair.every((level, side) => level < levels(feature.columns[side])));
    case 'kernel':
      return (
        feature.axes.every((axis) => 'level' in axis === levels(axis.column) > 0) &&
        feature.centres.every((centre) => centre.length === feature.axes.length)
      );
    default:
      return (
        levels(feature.column) === 0 &&
        rises(feature.kind === 'bins' ? feature.edges : feature.kind === 'spline' ? feature.knots : [])
      );
  }
}

function recipeFault({ inputs, features }: Recipe): Fault {
  if (repeats(inputs.map(({ name }) => name))) return 'the recipe lists an input twice';
  const named = new Map(inputs.map((input) => [input.name, input]));
  const misfit = features.findIndex((feature) => !fitsInputs(feature, named));
  return misfit >= 0
    ? `recipe.features[${misfit}] does not fit the recipe's inputs`
    : inputs.map(inputFault).find(Boolean);
}

function termsFault({ recipe, terms, target: { classes } }: Model): Fault {
  const bases = basesOf(recipe);
  const size = terms.length / (classes.length - 1);
  if (!Number.isInteger(size)) return 'its classes do not have the same number of terms';
  if (countTerms(bases) > 2 * LIMITS.terms) return 'its recipe has more terms than the limit';
  const misfit = terms.findIndex((term, position) => {
    const { index, feature, level } = term;
    if (term.class !== (classes.length > 2 ? classes[1 + Math.floor(position / size)] : null)) return true;
    if (position % size === 0) return index !== 0 || feature !== null;
    const basis = feature === null ? undefined : bases[feature];
    if (!basis || index < basis.first || index >= basis.first + basis.size) return true;
    const inOrder = index > terms[position - 1].index && index === terms[position % size].index;
    return !inOrder || level !== (basis.level?.(index - basis.first) ?? null);
  });
  return misfit < 0 ? undefined : `terms[${misfit}], ${terms[misfit].name}, does not fit the recipe`;
}

export function findInconsistency(model: Model): Fault {
  const { target, terms, covariance } = model;
  if (repeats(target.classes)) return 'the target lists a class twice';
  if (target.counts.length !== target.classes.length) return 'the target does not have one count for each class';
  if (covariance && (covariance.length !== terms.length || covariance.some((row, i) => row.length !== i + 1))) {
    return `the covariance is not the lower triangle for its ${terms.length} terms`;
  }
  return recipeFault(model.recipe) ?? termsFault(model);
}
