// The fit in Spark ML. It takes the table `d` and its `terms`, and leaves `estimates` as python-fit.ts does.
import { Refusal } from '../../results/finding';
import type { ScriptFit } from './description';
import { quote, type Lines } from './lines';
import { forPopulation, inFileUnits, strengthLines, unscaledLines, USE_R } from './numpy';
import type { Printer } from './printer';

interface Fitted {
  imports: string[];
  lines: Lines;
}

/** Newton's method takes far fewer passes than L-BFGS, and is not slowed by collinear terms. It has no lasso or softmax. */
const byNewton = (fit: ScriptFit): Fitted => ({
  imports: [
    'from pyspark.ml.feature import StandardScaler',
    'from pyspark.ml.regression import GeneralizedLinearRegression',
  ],
  lines: [
    'scaler = StandardScaler(withMean=True, inputCol="terms", outputCol="features").fit(data)',
    'centre, spread = scaler.mean.toArray(), scaler.std.toArray()',
    'fit = GeneralizedLinearRegression(family="binomial", weightCol="weight", tol=1e-7, maxIter=100).fit(scaler.transform(data))',
    'b = np.c_[[fit.intercept, *fit.coefficients]]',
    inFileUnits(fit, 'terms', true),
  ],
});

/** Spark's own scaling is by the unbiased deviation, and cannot spare a term, so the script does its own. */
function byLogisticRegression(fit: ScriptFit, { list }: Printer): Fitted {
  const { family, penalty, size } = fit;
  const hasEvent = family.event !== null;
  const strength = penalty
    ? `, regParam=${penalty.lambda}, elasticNetParam=${penalty.l1Ratio}, standardization=False`
    : '';
  return {
    imports: [
      'from pyspark.ml.classification import LogisticRegression',
      'from pyspark.ml.feature import ElementwiseProduct',
      'from pyspark.ml.stat import Summarizer',
    ],
    lines: [
      'deviations, total, squares = data.select(Summarizer.std(data.terms, data.weight), F.sum("weight"), F.sum(data.weight ** 2)).first()',
      'spread = deviations.toArray() * np.sqrt(1 - squares / total ** 2)',
      'spread[spread == 0] = 1',
      penalty && [unscaledLines(penalty, size, list), strengthLines(penalty, list, 'Spark ML')],
      'scaled = ElementwiseProduct(scalingVec=1 / spread, inputCol="terms", outputCol="features").transform(data)',
      `fit = LogisticRegression(family="${hasEvent ? 'binomial' : 'multinomial'}", weightCol="weight"${strength}, tol=1e-15, maxIter=10000).fit(scaled)`,
      'b = np.vstack([fit.interceptVector.toArray(), fit.coefficientMatrix.toArray().T])',
      !hasEvent && 'b = b[:, 1:] - b[:, :1]',
      inFileUnits(fit, 'terms', false),
    ],
  };
}

export function fitInSpark(fit: ScriptFit, printer: Printer): { imports: string[]; paragraphs: Lines[] } {
  const { family, method, penalty, outcome, classes, weight } = fit;
  if (method === 'firth')
    throw new Refusal(
      `Spark ML does not have Firth's method. Train with a ridge penalty, or with none on a sample that is not separated. ${USE_R} to keep it.`,
    );
  if (family.sharesSlopes)
    throw new Refusal(
      `Spark ML has no model for ordered classes. Train without their order, as softmax. ${USE_R} to keep it.`,
    );
  const { imports, lines } = penalty || family.event === null ? byLogisticRegression(fit, printer) : byNewton(fit);
  const data = [
    'data = d.select(',
    `    (F.array_position(F.lit(${printer.list(classes)}), F.col(${quote(outcome)})) - 1.0).alias("label"),`,
    `    ${weight ? `F.col(${quote(weight)})` : 'F.lit(1.0)'}.alias("weight"),`,
    '    F.array([term.cast("double") for term in terms.values()]).alias("terms"),',
    ').where(F.forall("terms", F.isnotnull)).withColumn("terms", array_to_vector("terms")).cache()',
  ];
  const share = 'data.select(F.sum(data.weight * data.label) / F.sum("weight")).first()[0]';
  return { imports, paragraphs: [data, lines, [forPopulation(fit, share), 'print(estimates.to_string())']] };
}
