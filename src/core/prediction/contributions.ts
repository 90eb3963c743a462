// What each column adds to a row's log-odds, against an average row.
import { zeros, type Basis } from '../design/basis';
import { computeRow } from '../design/compute';
import { plus, type Expression } from '../design/expression';
import { featureColumns, featureName, flaggedColumns } from '../design/features';
import { termsByOutput } from '../design/term-layout';
import { familyFor } from '../family/response';
import { list } from '../format';
import type { Model } from '../results/model';
import type { RowPrediction } from '../results/on-request';
import type { Feature, Recipe } from '../results/recipe';
import { MISSING_LEVEL } from '../selection/selection';
import { textAt, type Binding } from './cells';

/** What each feature adds to each score, less its mean on the training rows, as [vector × features + feature]. */
function partsByFeature(model: Model, bases: Basis[]): Expression[] {
  const vectors = termsByOutput(model).slice(0, familyFor(model.target).vectors);
  return vectors.flatMap((terms) => {
    const weights = bases.map(({ size }) => zeros(size));
    const means = zeros(bases.length);
    for (const { feature, index, estimate, mean } of terms) {
      if (feature === null) continue;
      weights[feature][index - bases[feature].first] = estimate;
      means[feature] += estimate * mean;
    }
    return bases.map((basis, feature) => plus(basis.weigh(weights[feature]), -means[feature]));
  });
}

/** What one contribution is of. */
interface Subject {
  name: string;
  columns: string[];
  isKernel: boolean;
  /** Its features, by their positions, each with the share of it that is counted here. */
  shares: [feature: number, share: number][];
}

/**
 * Named by columns and not by features, as the value beside the name is the cell's and not its logarithm or bin. A search
 * may join hundreds of sets of columns, so what such a set adds is shared equally among its columns.
 */
function subjectsOf({ features }: Recipe): Subject[] {
  const subjects = new Map<string, Subject>();
  function subjectOf(feature: Feature, columns: string[]): Subject {
    const isKernel = feature.kind === 'kernel';
    const name = isKernel ? `${featureName(feature)} of ${list(columns, 3)}` : columns.join(' × ');
    const key = JSON.stringify([name, columns.length]);
    if (!subjects.has(key)) subjects.set(key, { name, columns, isKernel, shares: [] });
    return subjects.get(key)!;
  }
  features.forEach((feature, position) => {
    const columns = featureColumns(feature);
    const sets = feature.searched ? columns.map((column) => [column]) : [columns];
    for (const set of sets) subjectOf(feature, set).shares.push([position, 1 / sets.length]);
  });
  return [...subjects.values()];
}

/** Largest first. `slopes` are those of the log-odds in each of the row's scores. */
type Contributions = (row: number, slopes: Float64Array) => RowPrediction['contributions'];

/** Gives a function that works out the contributions in the first `count` rows of some bindings. */
export function contributionsFor(model: Model, bases: Basis[]): (bindings: Binding[], count: number) => Contributions {
  const { sharesSlopes, vectors } = familyFor(model.target);
  const parts = partsByFeature(model, bases);
  const subjects = subjectsOf(model.recipe);
  const flagged = flaggedColumns(model.recipe);
  return (bindings, count) => {
    const cells = bindings.map((binding) => binding.cells);
    const values = computeRow(parts, cells, count);
    const byName = new Map(bindings.map((binding) => [binding.input.name, binding]));
    function textOf(column: string, row: number): string {
      const binding = byName.get(column)!;
      return textAt(binding, row) || (flagged.has(column) ? MISSING_LEVEL : String(binding.input.fill));
    }
    return (row, slopes) => {
      const contributions = subjects.map(({ name, columns, isKernel, shares }) => {
        let logOdds = 0;
        for (let vector = 0; vector < vectors; vector++) {
          // Among ordered classes, a column pushes a row up or down the whole scale.
          const slope = sharesSlopes ? 1 : slopes[vector];
          for (const [feature, share] of shares)
            logOdds += slope * share * values[(vector * bases.length + feature) * count + row];
        }
        const texts = columns.map((column) => textOf(column, row));
        return { name, value: isKernel ? list(texts, 3) : texts.join(' × '), logOdds };
      });
      return contributions.sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
    };
  };
}
