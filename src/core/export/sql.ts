// A model as SQL for a SELECT list: one expression for the event's probability, or one for each class's.
import { logOdds, termsByClass } from '../design/log-odds';
import { count, list } from '../format';
import { groupBy } from '../math/group-by';
import { floorsOf } from '../prediction/cells';
import { Refusal } from '../results/finding';
import type { Model } from '../results/model';
import type { CategoryInput, Recipe } from '../results/recipe';
import { balanced, printer } from './arithmetic';
import { openingComment } from './comment';
import { categoryCell, choose, codeCell, numberCell, type SqlCell } from './sql-cells';
import { literal, type Dialect } from './sql-dialects';
import { lambdaScope, type LambdaScope } from './sql-lambdas';

/** In characters. Engines that take a longer statement take minutes to plan it. */
const LONGEST = 16_000_000;

export function writeSql(model: Model, dialect: Dialect): string {
  const { recipe, target, options } = model;
  refuseLookAlikes(recipe);
  const floorOf = floorsOf(recipe);
  const cells = recipe.inputs.map((input) => {
    if (input.kind === 'number') return numberCell(dialect, input, floorOf(input));
    return input.numeric ? codeCell(dialect, input) : categoryCell(dialect, input, recipe.mergeSpellings);
  });
  const scope = dialect.lambdas ? lambdaScope(recipe) : null;
  const print = sqlPrinter(dialect, recipe, cells, scope);
  const conditions = cells.map(({ usable }) => usable).filter((usable) => usable !== null);
  const usable = balanced(conditions, (some) => some.join('\n  AND '));
  function column(probability: string, name: string): string {
    const value = scope?.enclose(probability) ?? probability;
    return `${usable ? `CASE WHEN ${usable}\nTHEN ${value}\nEND` : value} AS ${dialect.name(name)}`;
  }

  const { classes } = target;
  const notes = [
    `For ${dialect.engines}. Use it as: SELECT *, <all of this> FROM your_table`,
    'It is NULL for a row that cannot be scored.',
  ];
  if (classes.length === 2) {
    const probability = dialect.sigmoid(`\n  ${print(logOdds(model)[0], '\n  ')}\n`);
    refuseLong(model, usable.length + probability.length);
    notes.push(`The model predicts ${classes[1]} above ${options.threshold}.`);
    return `${openingComment(model, '--', notes)}${column(probability, 'probability')}\n`;
  }
  // An expression cannot name a result, so class k has 1 / (1 + Σ exp(another class's log-odds against k)).
  let length = 0;
  const columns = classes.map((label, k) => {
    const odds = logOdds(withBaseline(model, k)).map((other) => {
      const code = dialect.exp(`(${print(other, ' ')})`);
      refuseLong(model, (length += code.length + usable.length / (classes.length - 1)));
      return code;
    });
    return column(`1e0 / (${balanced(['1e0', ...odds], (some) => some.join('\n  + '))})`, `probability_${label}`);
  });
  return `${openingComment(model, '--', notes)}${columns.join(',\n')}\n`;
}

function sqlPrinter(dialect: Dialect, { inputs }: Recipe, cells: SqlCell[], scope: LambdaScope | null) {
  const positions = (input: number) => [...(inputs[input] as CategoryInput).levels.keys()];
  return printer({
    literal,
    number: (input) => cells[input].value([]),
    level: ({ input, values }) => cells[input].value(values),
    pair({ inputs: [a, b], pairs, values }) {
      // An unseen level counts as the reference, which is in no pair.
      const width = positions(b).length;
      const key = `${cells[a].value(positions(a))} * ${width} + ${cells[b].value(positions(b))}`;
      return choose(
        dialect,
        key,
        pairs.map(([i, j], at) => [literal(i * width + j), values[at]]),
      );
    },
    bin({ edges, values }, of) {
      const branches = edges.map((edge, i) => `WHEN ${of} <= ${literal(edge)} THEN ${literal(values[i])}`);
      const last = literal(values[edges.length]);
      return edges.length > 0 ? `CASE ${branches.join(' ')} ELSE ${last} END` : `(${last})`;
    },
    log: (of) => `LN(${of})`,
    square: (of) => `POWER(${of}, 2)`,
    decay: (of) => dialect.decay(of),
    squaredDistance: scope?.squaredDistance,
  });
}

/** The same model, with class k's coefficients subtracted from every class's. Only its estimates are of use. */
function withBaseline(model: Model, k: number): Model {
  const others = termsByClass(model);
  const byClass = [others[0].map((term) => ({ ...term, estimate: 0 })), ...others];
  const terms = byClass
    .toSpliced(k, 1)
    .flatMap((own) => own.map((term, j) => ({ ...term, estimate: term.estimate - byClass[k][j].estimate })));
  return { ...model, terms };
}

function refuseLookAlikes({ inputs }: Recipe): void {
  const names = inputs.map(({ name }) => name);
  for (const alike of groupBy(names, (name) => name.toLowerCase()).values()) {
    if (alike.length > 1)
      throw new Refusal(`SQL cannot tell the columns ${list(alike)} apart. Rename one and retrain.`);
  }
}

function refuseLong({ terms, target }: Model, length: number): void {
  if (length <= LONGEST) return;
  throw new Refusal(
    `As SQL, this model's ${count(terms.length)} coefficients and ${count(target.classes.length)} classes would take ` +
      `over ${count(LONGEST)} characters. Export it as TypeScript, or use fewer levels, classes or kernel centres.`,
  );
}
