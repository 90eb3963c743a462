// How SQL gives a name to a value, so that a cell is read once however often the model uses it.
// Standard SQL does so with a subquery's WITH clauses, and Spark with the arguments of lambdas.

/** Code by name. It may use the names of earlier steps. */
export type Step = Record<string, string>;

/** How one input is read from its column. */
export interface Reader {
  steps: Step[];
  /** A number, or the position of a level. NULL if the row cannot be scored. */
  value: string;
  /** It works out a formula, which may take many steps. */
  computed?: true;
}

/** Collects steps. `share` gives code a name in the first step that can hold it, and the same code the same name. */
export function stepMaker(nameAt: (position: number) => string) {
  const steps: Step[] = [];
  const depths = new Map<string, number>();
  const names = new Map<string, string>();
  function put(name: string, code: string, depth: number): void {
    (steps[depth] ??= {})[name] = code;
    depths.set(name, depth);
  }
  function share(code: string): string {
    if (depths.has(code) || /^(TRY_)?CAST\([-+\w.]+ AS DOUBLE( PRECISION)?\)$/.test(code)) return code;
    if (!names.has(code)) {
      const deepest = (code.match(/\w+/g) ?? []).reduce((most, word) => Math.max(most, depths.get(word) ?? -1), -1);
      put(names.set(code, nameAt(names.size)).get(code)!, code, deepest + 1);
    }
    return names.get(code)!;
  }
  /** Takes in steps that use none of the earlier names. */
  const add = (others: Step[]) =>
    others.forEach((step, depth) => Object.entries(step).forEach(([name, code]) => put(name, code, depth)));
  return { steps, share, add };
}

export const countNames = ({ steps }: Reader): number => steps.reduce((sum, step) => sum + Object.keys(step).length, 0);

/** Every name starts with `prefix`, which no column's name does. */
export type Naming = (prefix: string) => {
  input: (position: number) => string;
  score: (output: number) => string;
  /** An expression that reads the inputs, works out the scores from them, and gives `result`. */
  expression(readers: Reader[], scores: string[], result: string): string;
};

/** A column takes up to 10 names, and a formula more. PostgreSQL allows 1,664 in one SELECT. */
const INPUTS_AT_ONCE = 100;
export const NAMES_AT_ONCE = 1500;

/** More engines know LIMIT than MATERIALIZED, but DuckDB takes minutes to plan 25 of them in a chain. Only a formula needs more. */
const MOST_LIMITED_STEPS = 8;

/** How many of the readers from `first` on share one chain of steps. */
function readAtOnce(readers: Reader[], first: number): number {
  let names = 0;
  const some = readers.slice(first, first + INPUTS_AT_ONCE);
  return Math.max(1, some.filter((reader) => (names += countNames(reader)) <= NAMES_AT_ONCE).length);
}

export const withClauses: Naming = (prefix) => {
  const input = (position: number) => `${prefix}input${position}`;
  const score = (output: number) => `${prefix}score${output}`;
  return {
    input,
    score,
    expression(readers, scores, result) {
      const clauses: string[] = [];
      // Either form keeps an optimiser from putting each name's code back wherever the name is used.
      const isDeep = readers.some(({ steps }) => steps.length > MOST_LIMITED_STEPS);
      const [before, after] = isDeep ? ['MATERIALIZED ', ''] : ['', 'LIMIT 1'];
      function select(columns: string[], from: string[]): string[] {
        const name = `${prefix}step${clauses.length + 1}`;
        const source = from.length > 0 ? `FROM ${from.join(', ')} ` : '';
        clauses.push(`${name} AS ${before}(SELECT\n  ${columns.join(',\n  ')}\n${source}${after})`);
        return [name];
      }
      const keep = (from: string[]) => (from.length > 0 ? ['*'] : []);

      const inputs: string[] = [];
      for (let first = 0; first < readers.length; first += readAtOnce(readers, first)) {
        const some = readers.slice(first, first + readAtOnce(readers, first));
        let from: string[] = [];
        for (let depth = 0; some.some(({ steps }) => depth < steps.length); depth++) {
          const named = some.flatMap(({ steps }) => Object.entries(steps[depth] ?? {}));
          from = select([...keep(from), ...named.map(([name, code]) => `${code} AS ${name}`)], from);
        }
        const values = some.map(({ value }, i) => `${value} AS ${input(first + i)}`);
        inputs.push(...select(values, from));
      }
      const named = scores.map((code, output) => `CAST(${code} AS DOUBLE PRECISION) AS ${score(output)}`);
      const [last] = select([...keep(inputs), ...named], inputs);
      return `(WITH ${clauses.join(',\n')}\nSELECT ${result} FROM ${last})`;
    },
  };
};

/** Spark interprets a lambda's body, so it also cannot run out of memory compiling a large model. */
const lambda = (body: string, [name, code]: [string, string]) => `TRANSFORM(ARRAY(${code}), ${name} ->\n  ${body})[0]`;

/**
 * For a formula, whose many names would be too many lambdas: each step's names are the fields of one. The time to plan
 * doubles with each lambda that gives another's result as it is, which POWER(…, 1) stops.
 */
function lambdaForEachStep({ steps, value }: Reader, prefix: string): string {
  const owners = new Map(steps.flatMap((step, at) => Object.keys(step).map((name) => [name, `${prefix}step${at}`])));
  const qualified = (code: string) =>
    code.replaceAll(/'(?:[^'\\]|\\.)*'|`[^`]*`|\w+/gs, (word) =>
      owners.has(word) ? `${owners.get(word)}.${word}` : word,
    );
  return steps.reduceRight((body, step, at) => {
    const fields = Object.entries(step).map(([name, code]) => `'${name}', ${qualified(code)}`);
    return `POWER(${lambda(body, [`${prefix}step${at}`, `NAMED_STRUCT(${fields.join(',\n  ')})`])}, 1)`;
  }, qualified(value));
}

export const lambdas: Naming = (prefix) => ({
  input: (position) => `${prefix}inputs[${position}]`,
  score: (output) => `${prefix}scores[${output}]`,
  expression(readers, scores, result) {
    const inputs = readers.map((reader) =>
      reader.computed
        ? lambdaForEachStep(reader, prefix)
        : reader.steps.flatMap((step) => Object.entries(step)).reduceRight(lambda, reader.value),
    );
    const scored = lambda(result, [`${prefix}scores`, `ARRAY(${scores.join(',\n')})`]);
    return lambda(scored, [`${prefix}inputs`, `ARRAY(\n${inputs.join(',\n')})`]);
  },
});
