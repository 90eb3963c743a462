// The fit in R, by the package that is usual for its family and method. Each leaves `estimates` in the model's order:
// a vector, or a matrix with a column for each class but the baseline.
import type { FamilyName } from '../../family/family';
import { Refusal } from '../../results/finding';
import type { Penalty, ScriptFit } from './description';
import { comment, type Lines } from './lines';
import type { Printer } from './printer';

interface Fitted {
  packages: string[];
  lines: Lines;
  /** The code that prints it with its standard errors, where the package has them. */
  summary?: Lines;
}

type Fitter = (fit: ScriptFit, terms: string, printer: Printer) => Fitted;

/** Past this, nnet's and ordinal's optimisers lose digits on terms as they stand. */
const MOST_DISPARITY = { nnet: 50, ordinal: 1000 };

const weighted = ({ weight }: ScriptFit) => (weight ? `, weights = ${weight}` : '');
const weightsOf = ({ weight }: ScriptFit) => (weight ? `d$${weight}` : 'rep(1, nrow(d))');
const matrixOf = (terms: string) => `x <- model.matrix(~ ${terms}, d)[, -1, drop = FALSE]`;

/** `x` becomes the terms, centred, and divided by `spread`. */
function standardised(fit: ScriptFit, terms: string, { list }: Printer): Lines {
  const unscaled = fit.penalty?.unscaled ?? [];
  return [
    matrixOf(terms),
    `w <- ${weightsOf(fit)}`,
    'centre <- colSums(w * x) / sum(w)',
    unscaled.length === fit.size
      ? 'spread <- rep(1, ncol(x))'
      : [
          'spread <- sqrt(colSums(w * sweep(x, 2, centre)^2) / sum(w))',
          'spread[spread < 1e-13 * abs(centre) | spread == 0] <- 1',
          unscaled.length > 0 && [
            comment('The penalty takes these terms as they stand.'),
            `spread[${list(unscaled.map((at) => at + 1))}] <- 1`,
          ],
        ],
    'x <- scale(x, centre, spread)',
  ];
}

/** From `b`, the coefficients of the standardised terms, to the file's units. */
const IN_FILE_UNITS = [
  'slopes <- b[-1, , drop = FALSE] / spread',
  'estimates <- rbind("(Intercept)" = b[1, ] - colSums(slopes * centre), slopes)',
];
const cutsInFileUnits = (cuts: string, slopes: string) => [
  `slopes <- setNames(${slopes} / spread, colnames(x))`,
  `estimates <- c(${cuts} + sum(slopes * centre), slopes)`,
];

function withErrors({ errors, group }: ScriptFit, packages: string[], lines: Lines): Fitted {
  if (errors !== 'robust') return { packages, lines, summary: errors && 'print(summary(fit))' };
  const own = group && `d$${group.name}`;
  const cluster = !group
    ? ''
    : `, cluster = ${group.blanks ? `ifelse(is.na(${own}), -seq_len(nrow(d)), match(${own}, ${own}))` : own}`;
  return {
    packages: [...packages, 'sandwich', 'lmtest'],
    lines,
    summary: [
      `covariance <- sandwich::vcovCL(fit${cluster}, type = "HC0")`,
      'print(lmtest::coeftest(fit, covariance, df = Inf))',
    ],
  };
}

const byGlm: Fitter = (fit, terms) => {
  const response = fit.counts ? `cbind(${fit.counts[1]}, ${fit.counts[0]})` : fit.outcome;
  const family = fit.frequencies ? 'binomial' : 'quasibinomial';
  const call = `glm(${response} ~ ${terms}, family = ${family}, data = d${weighted(fit)}, epsilon = 1e-13, maxit = 100)`;
  return withErrors(fit, [], [`fit <- ${call}`, 'estimates <- coef(fit)']);
};

const byNnet: Fitter = (fit, terms, printer) => {
  const settings = `maxit = 10000, reltol = 1e-16, MaxNWts = 1e5, trace = FALSE`;
  if (fit.disparity > MOST_DISPARITY.nnet) {
    const lines = [
      `fit <- nnet::multinom(d$${fit.outcome} ~ x, weights = w, ${settings})`,
      'b <- t(coef(fit))',
      'rownames(b)[-1] <- colnames(x)',
    ];
    return { packages: ['nnet'], lines: [standardised(fit, terms, printer), lines, IN_FILE_UNITS] };
  }
  const lines = [
    `fit <- nnet::multinom(${fit.outcome} ~ ${terms}, data = d${weighted(fit)}, ${settings}, Hess = TRUE)`,
    'estimates <- t(coef(fit))',
  ];
  return { packages: ['nnet'], lines, summary: fit.errors === 'usual' && 'print(summary(fit), digits = 7)' };
};

const byClm: Fitter = (fit, terms, printer) => {
  if (fit.disparity <= MOST_DISPARITY.ordinal)
    return withErrors(
      fit,
      ['ordinal'],
      [`fit <- ordinal::clm(${fit.outcome} ~ ${terms}, data = d${weighted(fit)})`, 'estimates <- coef(fit)'],
    );
  const lines = [`fit <- ordinal::clm(d$${fit.outcome} ~ x, weights = w)`, cutsInFileUnits('fit$alpha', 'fit$beta')];
  return { packages: ['ordinal'], lines: [standardised(fit, terms, printer), lines] };
};

const BY_LIKELIHOOD: Record<FamilyName, Fitter> = { binary: byGlm, trials: byGlm, softmax: byNnet, ordinal: byClm };

const byLogistf: Fitter = (fit, terms) => ({
  packages: ['logistf'],
  lines: [
    'control <- logistf::logistf.control(maxit = 10000, gconv = 1e-8, xconv = 1e-8)',
    `fit <- logistf::logistf(${fit.outcome} ~ ${terms}, data = d${weighted(fit)}, pl = FALSE, control = control)`,
    'estimates <- coef(fit)',
    comment('The intercept is fitted again without the penalty, so that the probabilities add up to the events.'),
    `shift <- glm(d$${fit.outcome} ~ 1, quasibinomial, offset = fit$linear.predictors, start = 0${fit.weight ? `, weights = d$${fit.weight}` : ''}, epsilon = 1e-12, maxit = 100)`,
    'estimates[1] <- estimates[1] + coef(shift)',
  ],
});

function byGlmnet(
  fit: ScriptFit,
  { lambda, l1Ratio, strengths, unscaled }: Penalty,
  terms: string,
  printer: Printer,
): Fitted {
  const isPlain = unscaled.length === 0;
  const isSingle = fit.size === 1;
  const hasEvent = fit.family.event !== null;
  const settings = [
    isSingle ? 'cbind(x, 0)' : 'x',
    `d$${fit.outcome}`,
    `family = "${hasEvent ? 'binomial' : 'multinomial'}"`,
    fit.weight && `weights = d$${fit.weight}`,
    `alpha = ${l1Ratio}, lambda = lambda * 2^(10:0)`,
    strengths && `penalty.factor = strength${isSingle ? '[c(1, 1)]' : ''}`,
    !isPlain && 'standardize = FALSE',
    'thresh = 1e-20, maxit = 1e8',
  ];
  const result = isPlain ? 'estimates' : 'b';
  const rows = isSingle ? '[1:2, , drop = FALSE]' : '';
  return {
    packages: ['glmnet'],
    lines: [
      isPlain ? matrixOf(terms) : standardised(fit, terms, printer),
      strengths && [`strength <- ${printer.list(strengths)}`, comment('glmnet divides the strengths by their mean.')],
      `lambda <- ${lambda}${strengths ? ' * mean(strength)' : ''}`,
      comment(
        `glmnet is surest when it comes down from stronger penalties${isSingle ? ', and needs two columns' : ''}.`,
      ),
      !hasEvent && [
        comment('Where the classes lie far apart, its usual floor on a probability keeps it from converging.'),
        'glmnet::glmnet.control(pmin = 1e-15)',
      ],
      `fit <- glmnet::glmnet(${settings.filter(Boolean).join(', ')})`,
      hasEvent
        ? `${result} <- as.matrix(coef(fit, s = lambda))${rows}`
        : [
            `each <- sapply(coef(fit, s = lambda), function(class) class[, 1])${rows}`,
            `${result} <- each[, -1] - each[, 1]`,
          ],
      !isPlain && IN_FILE_UNITS,
    ],
  };
}

function byLrm(fit: ScriptFit, { lambda, l1Ratio, strengths }: Penalty, terms: string, printer: Printer): Fitted {
  if (l1Ratio > 0)
    throw new Refusal(
      "R's usual packages have no lasso or elastic net for ordered classes. Train with a ridge penalty or none, or export the model as TypeScript or SQL to score rows.",
    );
  const cuts = `seq_len(${fit.classes.length - 1})`;
  return {
    packages: ['rms'],
    lines: [
      standardised(fit, terms, printer),
      `ridge <- diag(${lambda} * sum(w)${strengths ? ` * ${printer.list(strengths)}` : ''}, ncol(x))`,
      `fit <- rms::lrm.fit(x, d$${fit.outcome}, weights = w, penalty.matrix = ridge, eps = 1e-10, maxit = 100)`,
      comment('rms models the odds of a higher class, so its intercepts are the cuts with the other sign.'),
      cutsInFileUnits(`-coef(fit)[${cuts}]`, `coef(fit)[-${cuts}]`),
    ],
  };
}

/** `terms` is the right side of a formula. */
export function fitInR(fit: ScriptFit, terms: string, printer: Printer): { packages: string[]; paragraphs: Lines[] } {
  const { family, method, penalty, prevalence, outcome } = fit;
  const { packages, lines, summary } = penalty
    ? (family.sharesSlopes ? byLrm : byGlmnet)(fit, penalty, terms, printer)
    : (method === 'firth' ? byLogistf : BY_LIKELIHOOD[family.name])(fit, terms, printer);
  const forPopulation = prevalence !== undefined && [
    comment("The intercept for the population's share of events."),
    `share <- weighted.mean(as.integer(d$${outcome}) == 2, ${weightsOf(fit)})`,
    `estimates[1] <- estimates[1] + qlogis(${prevalence}) - qlogis(share)`,
  ];
  return {
    packages,
    paragraphs: [
      [lines, summary],
      [forPopulation, (!summary || forPopulation) && 'print(cbind(estimates))'],
    ],
  };
}
