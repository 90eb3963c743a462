// A script for Spark, whose fit is in pyspark-fit.ts. It may be given another file of the same layout, so it also allows
// for the gaps, the new levels and the values without a logarithm that the training file lacked.
import { JITTER } from '../../design/nystrom';
import { splinePieces } from '../../design/spline';
import { Refusal } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Step } from './columns';
import { describeScript } from './description';
import { encodingName, type ScriptFile } from './file';
import { comment, literal, opening, OTHER_ROWS, quote, scriptOf, type Lines } from './lines';
import { asWritten, centresOf, checkOfEstimates, pythonList } from './numpy';
import { helpersOf, printerFor, type Language, type Printer } from './printer';
import { fitInSpark } from './pyspark-fit';
import type { Terms } from './terms';
import type { Value } from './values';

const HELPERS = helpersOf([
  `def finite(x):
    return F.when(F.abs(x) < float("inf"), x)`,
  `def ifelse(test, yes, no):
    return F.when(test, yes).when(~test, no)`,
  `def without(x, gaps):
    return F.when(~x.isin(gaps), x)`,
  `def only(x, levels):
    return F.when(x.isin(levels), x)`,
  `def matching(x, pattern):
    return F.when(x.rlike(pattern), x)`,
  `def label(x, old, new):
    return F.get(F.lit(new), (F.array_position(F.lit(old), x) - 1).cast("int"))`,
  `def recode(x, old, new):
    return F.coalesce(label(x, old, new), x)`,
  `def trim(x):
    return F.btrim(x, F.lit(" \\t\\n\\u00a0\\u3000"))`,
  `def lesser(a, b):
    return F.when((a + b).isNotNull(), F.least(a, b))`,
  `def greater(a, b):
    return F.when((a + b).isNotNull(), F.greatest(a, b))`,
  `def remainder(a, b):
    return a - b * F.floor(F.try_divide(a, b))`,
  `def days(date):
    return F.unix_date(date).cast("double")`,
  `def calendar(x):
    return F.date_from_unix_date(F.floor(x).cast("int"))`,
  `def date(*parts):
    return days(F.try_to_date(F.format_string("%d-%d-%d", *[part.cast("long") for part in parts]), "y-M-d"))`,
  `def balanced(w, y):
    totals = dict(d.groupBy(y).agg(F.sum(w)).collect())
    return w / label(y, list(totals), list(totals.values()))`,
  `def ramp(x, start, end):
    return F.least(F.greatest((x - start) / (end - start), F.lit(0.0)), F.lit(1.0))`,
  `def spline(x, knots, powers):
    """A cubic in the distance from a knot: one below the first knot, and one from each knot on."""
    piece = sum((x >= knot).cast("int") for knot in knots)
    at = lambda values: F.lit([float(value) for value in values])[piece]
    return sum(at(values) * (x - at(knots[:1] + knots)) ** (3 - k) for k, values in enumerate(powers))`,
  `def nystroem(axes, centres, gamma):
    """Nystroem's terms for a Gaussian kernel, as an array."""
    near = lambda x: np.exp(-gamma * ((centres - x) ** 2).sum(axis=1))
    whiten = np.linalg.inv(np.linalg.cholesky([near(x) for x in centres] + ${JITTER} * np.eye(len(centres))))
    return F.udf(lambda x: (whiten @ near(np.array(x, float))).tolist(), "array<double>")(F.array(axes))`,
]);

const inSpark = (name: string) => `F.${name}(@0)`;
const whole = (code: string) => `${code}.cast("double")`;
const constantOf = (value: Value) => (value.kind === 'constant' ? value.value : null);

/** Java writes the group \1 as $1, and a template writes that as $$1. Every replacement is our own text. */
const replacement = (text: string) => quote(text.replaceAll('\\', () => '$$'));

const DATE_LETTERS = new Map(Object.entries({ '%Y': 'yyyy', '%y': 'yy', '%m': 'M', '%b': 'MMM', '%d': 'd' }));

/** Only our own letters and marks are kept, since this becomes part of a template. */
const datePattern = (format: string) =>
  quote(format.replaceAll(/%.|[^-/., ]/g, (code) => DATE_LETTERS.get(code) ?? ''));

function splineOf([, list, position]: Value[]): string {
  const knots = list.kind === 'list' ? list.items.map(Number) : [];
  const pieces = splinePieces(
    knots,
    knots.map((_, at) => +(at === constantOf(position))),
  );
  return `spline($0, $1, ${pythonList(pieces.map((values) => pythonList(values.map(literal))))})`;
}

function languageFor(byName: boolean): Language {
  return {
    helpers: HELPERS,
    power: ' ** ',
    missing: 'None',
    // Spark takes an array of one type only.
    list: (items) =>
      pythonList(
        items.some((item) => /^[^"]*[.e]/.test(item)) ? items.map((item) => item.replace(/^-?\d+$/, '$&.0')) : items,
      ),
    column: (name) => `F.col(${quote(name)})`,
    cell: ({ name, field }) => `cell(${quote(byName ? name : `c${field}`)})`,
    repeated: (code, type) =>
      code === 'None'
        ? `F.lit(None).cast("${type === 'text' ? 'string' : 'double'}")`
        : `F.lit(${code.replace(/^-?\d+$/, '$&.0')})`,
    calls: {
      divide: 'F.try_divide(@0, @1)',
      remainder: 'remainder(@0, @1)',
      negate: ['-@0'],
      abs: inSpark('abs'),
      sign: inSpark('signum'),
      sqrt: inSpark('sqrt'),
      exp: inSpark('exp'),
      log: inSpark('log'),
      log10: inSpark('log10'),
      sin: inSpark('sin'),
      cos: inSpark('cos'),
      tan: inSpark('tan'),
      floor: whole(inSpark('floor')),
      ceil: whole(inSpark('ceil')),
      round: inSpark('round'),
      min: 'lesser(@0, @1)',
      max: 'greater(@0, @1)',
      not: ['~@0'],
      if: 'ifelse($0, @1, @2)',
      ifText: 'ifelse($0, $1, $2)',
      isMissing: '@0.isNull()',
      coalesce: 'F.coalesce(@0, @1)',
      date: 'date(@0, @1, @2)',
      year: whole('F.year(calendar(@0))'),
      month: whole('F.month(calendar(@0))'),
      day: whole('F.day(calendar(@0))'),
      weekday: ['F.weekday(calendar(@0)) + 1.0'],
      toDate: ([, format]) => `days(F.try_to_date($0, ${datePattern(String(constantOf(format)))}))`,
      asNumber: whole('@0'),
      finite: 'finite($0)',
      tidy: 'F.round($0, 12)',
      ramp: 'ramp($0, $1, $2)',
      spline: splineOf,
      length: whole(inSpark('length')),
      isIn: '@0.isin($1)',
      among: '@0.isin($1)',
      contains: '@0.contains($1)',
      starts: '@0.startswith($1)',
      ends: '@0.endswith($1)',
      without: 'without($0, $1)',
      matching: 'matching(@0, $1)',
      replace: ([, , by]) => `F.regexp_replace(@0, $1, ${replacement(String(constantOf(by)))})`,
      recode: 'recode($0, $1, $2)',
      label: 'label($0, $1, $2)',
      factor: 'only($0, $1)',
      trim: 'trim(@0)',
      lower: inSpark('lower'),
      left: '@0.substr(1, $1)',
      right: 'F.right(@0, F.lit($1))',
      balanced: 'balanced(@0, $1)',
      meanOne: '$0',
    },
  };
}

/** Spark reads a file in pieces, so it cannot tell its lines by their numbers. */
function refuseLayout({ name, sheet, wrapped, separator, titled, otherLines }: ScriptFile): void {
  const obstacles: [unknown, string][] = [
    [sheet, 'is a workbook'],
    [wrapped, 'has whole lines in quotes'],
    [separator === ' ', 'has runs of spaces between its fields'],
    [titled, 'has more lines than a header above its rows'],
    [otherLines?.length !== 0, 'has totals, repeated headers or unclosed quotes among its rows'],
  ];
  const obstacle = obstacles.find(([applies]) => applies)?.[1];
  if (obstacle)
    throw new Refusal(
      `Spark reads a plain CSV, and ${name} ${obstacle}. Save it with one header line and only rows below, and train again. An R or Python script (r, python) reads it as it is.`,
    );
}

/** Java's names for the code pages. */
const CHARSETS = new Map(Object.entries({ cp932: 'windows-31j', cp949: 'x-windows-949' }));

function reading(file: ScriptFile, byName: boolean, { list, use }: Printer): Lines {
  const { name, encoding, separator, width, linesAbove, multiline, gaps } = file;
  const isWide = encoding.startsWith('utf-16');
  const charset =
    isWide && file.byteOrderMark ? 'utf-16' : (CHARSETS.get(encodingName(encoding)) ?? encodingName(encoding));
  const settings = [
    !byName && `schema=", ".join(f"c{field} string" for field in range(${width}))`,
    linesAbove > 0 && 'header=True',
    separator !== ',' && `sep=${quote(separator)}`,
    encoding !== 'utf-8' && `encoding=${quote(charset)}`,
    file.quote === '' ? 'quote=""' : `escape='"'`,
    (multiline || isWide || linesAbove > 1) && 'multiLine=True',
    'ignoreLeadingWhiteSpace=True, mode="DROPMALFORMED"',
  ];
  return [
    'spark = SparkSession.builder.getOrCreate()',
    comment('A cell that is no number is an error, and a row with too few or too many fields is left out.'),
    'spark.conf.set("spark.sql.ansi.enabled", True)',
    'spark.conf.set("spark.sql.csv.parser.columnPruning.enabled", False)',
    encoding !== 'utf-8' && 'spark.conf.set("spark.sql.legacy.javaCharsets", True)',
    `raw = spark.read.csv(sys.argv[1:] or ${quote(name.replaceAll(/[\\*?[\]{}]/g, '\\$&'))}, ${settings.filter(Boolean).join(', ')})`,
    `cell = lambda name: ${use('without(trim(raw[name]), ')}${list(gaps)})`,
  ];
}

function stepInSpark(step: Step, { print, list }: Printer): Lines {
  switch (step.kind) {
    case 'define':
      return `d = d.withColumn(${quote(step.name)}, ${print(step.value)})`;
    case 'keep':
      return `d = d.where(${print(step.test)})`;
    case 'complete':
      return `d = d.dropna(${step.names ? `subset=${list(step.names)}` : ''})`;
    case 'count':
      return [
        'rows = d.count()',
        'print(f"{rows} of {raw.count()} rows are used.")',
        `assert sys.argv[1:] or rows == ${step.rows}, ${OTHER_ROWS}`,
      ];
    case 'split': {
      const [first, second] = step.counts.map(
        (count, label) =>
          `d.withColumns({${quote(step.outcome)}: F.lit(${label}), ${quote(step.weight)}: F.col(${quote(count)})})`,
      );
      return `d = ${first}.union(${second})`;
    }
  }
}

function entryOf(terms: Terms, { print, list }: Printer): string {
  if (terms.kind === 'term') return `${quote(terms.name)}: ${print(asWritten(terms.value))}`;
  if (terms.kind === 'kernel') return '**{f"kernel {j + 1}": F.col("kernel")[j] for j in range(len(centres))}';
  return `**{${quote(`${terms.name}=`)} + str(level): ${print(terms.column)} == level for level in ${list(terms.levels.slice(1))}}`;
}

export function writePySpark(model: Model): string {
  const { heading, file, read, steps, terms, fit } = describeScript(model, true);
  refuseLayout(file);
  // Spark reads dots and backticks in a name as syntax.
  const byName = file.byName && model.reproduction!.columns.every(({ name }) => /^[\p{L}\p{N}_ -]+$/u.test(name));
  const printer = printerFor(languageFor(byName));
  const { print, use } = printer;
  const { imports, paragraphs } = fitInSpark(fit, printer);
  const body = [
    reading(file, byName, printer),
    ['d = raw.select(', read.map(([name, value]) => `    ${printer.operand(value)}.alias(${quote(name)}),`), ')'],
    steps.map((step) => [step.note && comment(step.note), stepInSpark(step, printer)]),
    [
      centresOf(terms, printer),
      terms.map(
        (own) =>
          own.kind === 'kernel' &&
          `d = d.withColumn("kernel", ${use('nystroem(')}${pythonList(own.axes.map(print))}, centres, gamma=${own.gamma}))`,
      ),
    ],
    ['terms = {', terms.map((own) => `    ${entryOf(own, printer)},`), '}'],
    ...paragraphs,
    ['if not sys.argv[1:]:', checkOfEstimates(fit, printer).map((line) => `    ${line}`)],
  ];
  return scriptOf([
    opening(
      heading,
      'PySpark 4.1 or later, and pandas',
      "Give spark-submit this script and the files to train on, laid out as the model's own. With none, it checks itself on that.",
    ),
    [
      'import sys',
      'import numpy as np',
      'import pandas as pd',
      imports,
      'from pyspark.ml.functions import array_to_vector',
      'from pyspark.sql import SparkSession, functions as F',
    ],
    ...printer.helpers(),
    ...body,
  ]);
}
