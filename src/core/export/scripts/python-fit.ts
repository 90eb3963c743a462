// The fit in Python: statsmodels without a penalty, and scikit-learn with one. Each takes the terms `X`, and leaves
// `estimates` in the model's order, with a column for each class but the baseline.
import { Refusal } from '../../results/finding';
import type { ScriptFit } from './description';
import { comment, quote, type Lines } from './lines';
import { forPopulation, inFileUnits, strengthLines, unscaledLines, USE_R } from './numpy';
import type { Printer } from './printer';

interface Fitted {
  needs: string;
  imports: string;
  lines: Lines;
  /** The code that prints it with its standard errors, where the package has them. */
  summary?: Lines;
}

/** Past this, statsmodels loses digits on terms as they stand. */
const MOST_DISPARITY = 1e5;

/** With more terms, factoring a Hessian at each step takes minutes. */
const MOST_FACTORED = 500;

const STATSMODELS = { needs: 'statsmodels', imports: 'import statsmodels.api as sm' };
const WITH_INTERCEPT = 'X.insert(0, "(Intercept)", 1.0, allow_duplicates=True)';

const columnOf = (name: string) => `d[${quote(name)}]`;

function standardised({ weight, penalty, size }: ScriptFit, { list }: Printer): Lines {
  const weights = weight ? ', weights=w' : '';
  return [
    `centre = np.average(X, axis=0${weights})`,
    `spread = np.sqrt(np.average((X - centre) ** 2, axis=0${weights}))`,
    'spread[X.nunique() == 1] = 1',
    penalty && [unscaledLines(penalty, size, list), strengthLines(penalty, list, 'scikit-learn')],
    'Z = (X - centre) / spread',
  ];
}

function bySklearn(fit: ScriptFit, printer: Printer): Fitted {
  const { penalty, weight, family } = fit;
  const l1Ratio = penalty?.l1Ratio ?? 0;
  const isEmpty = l1Ratio > 0 && fit.estimates.every((estimate, at) => estimate === 0 || at % (fit.size + 1) === 0);
  const isDamped = l1Ratio > 0 && (weight !== undefined || family.event === null);
  const inverse = penalty ? `1 / (${penalty.lambda} * ${weight || isDamped ? 'w.sum()' : 'len(y)'})` : 'np.inf';
  const solver =
    l1Ratio > 0
      ? 'solver="saga", max_iter=100_000, random_state=0'
      : `solver="newton-${fit.size > MOST_FACTORED ? 'cg' : 'cholesky'}", max_iter=1000`;
  return {
    needs: 'scikit-learn 1.8 or later',
    imports: 'from sklearn.linear_model import LogisticRegression',
    lines: [
      standardised(fit, printer),
      isDamped && [
        comment('With larger weights, the steps of saga are too long for it to converge.'),
        `w = ${weight ? '0.5 * w / w.max()' : 'np.full(len(y), 0.5)'}`,
      ],
      `fit = LogisticRegression(C=${inverse}, l1_ratio=${l1Ratio}, tol=1e-10, ${solver})`,
      `fit.fit(Z, y${weight || isDamped ? ', sample_weight=w' : ''})`,
      'b = np.vstack([fit.intercept_, fit.coef_.T])',
      isEmpty && [
        comment('Where the penalty keeps no term, saga stops before it has found the intercept.'),
        `totals = np.log(np.bincount(y${weight ? ', w' : ''}))`,
        `b[0] = ${family.event === null ? 'totals' : 'totals[1] - totals[0]'}`,
      ],
      family.event === null && 'b = b[:, 1:] - b[:, :1]',
      inFileUnits(fit, 'X', true),
    ],
  };
}

/** statsmodels has no sandwich that takes weights, so it is made from the rows' gradients. */
function summaryOf({ errors, group }: ScriptFit): Lines {
  if (errors !== 'robust') return errors && 'print(fit.summary())';
  const codes = group && `pd.factorize(${columnOf(group.name)})[0]`;
  return [
    'scores = pd.DataFrame(fit.model.score_obs(fit.params.values))',
    group && [
      `groups = ${codes}`,
      `scores = scores.groupby(${group.blanks ? 'np.where(groups < 0, -1 - np.arange(len(d)), groups)' : 'groups'}).sum()`,
    ],
    'covariance = len(scores) / (len(scores) - 1) * fit.cov_params() @ (scores.T @ scores).values @ fit.cov_params().values',
    'print(pd.DataFrame({"estimate": fit.params, "robust standard error": np.sqrt(np.diag(covariance))}).to_string())',
  ];
}

function byGlm(fit: ScriptFit): Fitted {
  const weights = fit.weight ? `, ${fit.frequencies ? 'freq' : 'var'}_weights=w` : '';
  const lines = [
    WITH_INTERCEPT,
    `fit = sm.GLM(y, X, sm.families.Binomial()${weights}).fit(tol=1e-10)`,
    'estimates = fit.params.copy()',
  ];
  return { ...STATSMODELS, lines, summary: summaryOf(fit) };
}

/** These two models of statsmodels take no weights. */
const repeatedRows = ({ weight }: ScriptFit, terms: string): Lines =>
  weight && [
    comment('A row of weight 3 is three rows.'),
    'rows = X.index.repeat(w.astype(int))',
    `${terms}, y = ${terms}.loc[rows], y.loc[rows]`,
  ];

function byMnlogit(fit: ScriptFit): Fitted {
  const lines = [
    WITH_INTERCEPT,
    repeatedRows(fit, 'X'),
    'fit = sm.MNLogit(y, X).fit(maxiter=100, disp=False)',
    `estimates = fit.params.set_axis(${columnOf(fit.outcome)}.cat.categories[1:], axis=1)`,
  ];
  return {
    ...STATSMODELS,
    lines,
    summary: fit.errors === 'usual' && `print(fit.summary(yname_list=[str(label) for label in estimates]))`,
  };
}

function byOrderedModel(fit: ScriptFit, printer: Printer): Fitted {
  if (fit.penalty)
    throw new Refusal(
      `statsmodels and scikit-learn have no penalty for ordered classes. ${fit.penalty.l1Ratio > 0 ? 'Train with no penalty, or with a ridge for an R script (r)' : USE_R}.`,
    );
  if (!fit.frequencies)
    throw new Refusal(`statsmodels cannot fit ordered classes with sampling weights or balanced classes. ${USE_R}.`);
  const cuts = fit.classes.slice(1).map((label, at) => `${fit.classes[at]}|${label}`);
  return {
    needs: 'statsmodels',
    imports: 'from statsmodels.miscmodels.ordinal_model import OrderedModel',
    lines: [
      standardised(fit, printer),
      repeatedRows(fit, 'Z'),
      'model = OrderedModel(y, Z, distr="logit")',
      'rough = model.fit(method="bfgs", maxiter=1000, disp=False)',
      'fit = model.fit(rough.params, method="newton", tol=1e-7, disp=False)',
      'slopes = fit.params.iloc[: X.shape[1]] / spread',
      'cuts = model.transform_threshold_params(fit.params.values)[1:-1] + centre @ slopes',
      `estimates = pd.concat([pd.Series(cuts, ${printer.list(cuts)}), slopes])`,
    ],
  };
}

function fitterFor(fit: ScriptFit, printer: Printer): Fitted {
  const { family, method, penalty, disparity, frequencies, counts } = fit;
  if (method === 'firth')
    throw new Refusal(
      `statsmodels and scikit-learn do not have Firth's method. ${USE_R}, or train with a ridge penalty.`,
    );
  if (family.sharesSlopes) return byOrderedModel(fit, printer);
  if (penalty || (disparity > MOST_DISPARITY && !counts)) return bySklearn(fit, printer);
  if (family.event !== null) return byGlm(fit);
  return frequencies ? byMnlogit(fit) : bySklearn(fit, printer);
}

export function fitInPython(fit: ScriptFit, printer: Printer): { needs: string; imports: string; paragraphs: Lines[] } {
  const { counts, outcome, weight } = fit;
  const { needs, imports, lines, summary } = fitterFor(fit, printer);
  const response = [
    counts
      ? `y = d[${printer.list(counts.toReversed())}].astype(float)`
      : `y = ${columnOf(outcome)}.cat.codes.rename(${quote(outcome)})`,
    weight && `w = ${columnOf(weight)}.astype(float)`,
  ];
  const moved = forPopulation(fit, `np.average(y${weight ? ', weights=w' : ''})`);
  return {
    needs,
    imports,
    paragraphs: [response, [lines, summary], [moved, (!summary || moved) && 'print(estimates.to_string())']],
  };
}
