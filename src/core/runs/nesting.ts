// One model is nested in another when each of its features is a linear function of the other's. Names cannot tell:
// a spline of age with other knots has the same name, and a new reference level gives other names to the same model.
import { degreeOf, featureColumns } from '../design/features';
import { formulaOf } from '../formulas/stored';
import type { Model } from '../results/model';
import type { Feature, Recipe, Source } from '../results/recipe';

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const subset = (few: number[], many: number[]) => few.every((value) => many.includes(value));

/** How a column's cells become values, whichever level is the reference. */
function reading(column: Source | undefined) {
  if (!column) return null;
  const { fill, missingCodes } = column;
  return column.kind === 'number'
    ? [fill, missingCodes, column.minimum, column.maximum]
    : [fill, missingCodes, column.levels.toSorted(), column.dates];
}

function readAlike(few: Source[], many: Source[]): boolean {
  const byName = new Map(many.map((column) => [column.name, column]));
  return few.every((column) => same(reading(column), reading(byName.get(column.name))));
}

/** A computed column keeps its name when its formula is edited. */
function computedAlike(smaller: Recipe, larger: Recipe): boolean {
  const { computed = [], sources = [] } = smaller.formulas ?? {};
  const isSame = computed.every(({ name, formula }) => formulaOf(larger, name) === formula);
  return isSame && readAlike(sources, larger.formulas?.sources ?? []);
}

function spans(larger: Recipe, feature: Feature): boolean {
  return larger.features.some((other) => {
    if (!same(featureColumns(feature).toSorted(), featureColumns(other).toSorted())) return false;
    if (feature.kind === 'column') return ['column', 'polynomial', 'spline'].includes(other.kind);
    if (feature.kind === 'polynomial' && other.kind === 'polynomial') return feature.degree <= other.degree;
    if (feature.kind === 'bins' && other.kind === 'bins')
      return feature.right === other.right && subset(feature.edges, other.edges);
    if (feature.kind === 'products' && other.kind === 'products') return degreeOf(feature) <= degreeOf(other);
    return feature.kind === 'cross' ? other.kind === 'cross' : same(feature, other);
  });
}

/** For two models of the same rows. It errs towards false. */
export function isNested({ recipe: smaller }: Model, { recipe: larger }: Model): boolean {
  return (
    readAlike(smaller.inputs, larger.inputs) &&
    computedAlike(smaller, larger) &&
    smaller.features.every((feature) => spans(larger, feature))
  );
}
