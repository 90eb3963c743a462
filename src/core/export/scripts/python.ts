// A script in Python: pandas reads and cleans the file, and python-fit.ts has the fit. Its columns have the types that
// know a missing value, so that a test of one is missing too.
import { JITTER } from '../../design/nystrom';
import type { Model } from '../../results/model';
import type { Step } from './columns';
import { describeScript } from './description';
import { encodingName, hasOddLines, linesLeftOut, WRAPPED_LINE, type ScriptFile } from './file';
import { comment, IN_FOLDER, opening, OTHER_ROWS, quote, scriptOf, type Lines } from './lines';
import { asWritten, centresOf, checkOfEstimates, pythonList } from './numpy';
import { helpersOf, printerFor, type Language, type Printer } from './printer';
import { fitInPython } from './python-fit';
import type { Terms } from './terms';

const TYPES = { number: '"Float64"', test: '"boolean"', text: '"string[python]"' };

const HELPERS = helpersOf([
  `def finite(x):
    return x.where(np.isfinite(x.astype(float)))`,
  `def ifelse(test, yes, no, dtype="Float64"):
    return pd.Series(yes, test.index, dtype).where(test.fillna(False), no).mask(test.isna())`,
  `def without(x, gaps):
    return x.mask(x.isin(gaps))`,
  `def matching(x, pattern):
    return x.where(x.str.replace(pattern, "", regex=True).ne(x).fillna(False))`,
  `def among(x, values):
    return x.isin(values).astype("boolean").mask(x.isna())`,
  `def factor(x, levels):
    return x.astype("category").cat.set_categories(levels)`,
  `def remainder(a, b):
    return a - b * np.floor(a / b)`,
  `def round_away(x):
    return np.sign(x) * np.floor(abs(x) + 0.5)`,
  `def days(dates):
    return (dates - pd.Timestamp(0)).dt.days.astype("Float64")`,
  `def calendar(x):
    return pd.to_datetime(np.floor(x.astype(float)), unit="D").dt`,
  `def date(year, month, day):
    return days(pd.to_datetime(pd.DataFrame({"year": year, "month": month, "day": day}).astype(float), errors="coerce"))`,
  `def balanced(w, y):
    return w * w.sum() / y.nunique() / w.groupby(y, observed=True).transform("sum")`,
  `def ramp(x, start, end):
    return ((x - start) / (end - start)).clip(0, 1)`,
  `def spline_at(x, knots, position):
    """The natural cubic spline that is 1 at one knot and 0 at the others."""
    from scipy.interpolate import CubicSpline
    return pd.Series(CubicSpline(knots, np.eye(len(knots))[position], bc_type="natural")(x.astype(float)), x.index)`,
  `def nystroem(axes, centres, gamma):
    """Nystroem's terms for a Gaussian kernel."""
    from sklearn.metrics.pairwise import rbf_kernel
    root = np.linalg.cholesky(rbf_kernel(centres, gamma=gamma) + ${JITTER} * np.eye(len(centres)))
    terms = np.linalg.solve(root, rbf_kernel(centres, pd.concat(axes, axis=1).astype(float).values, gamma))
    return {f"kernel {j + 1}": pd.Series(term, axes[0].index) for j, term in enumerate(terms)}`,
]);

const inNumpy = (name: string) => `np.${name}(@0)`;
const partOfDate = (name: string) => `calendar(@0).${name}.astype("Float64")`;

function languageFor({ byName }: ScriptFile): Language {
  return {
    helpers: HELPERS,
    power: ' ** ',
    missing: 'pd.NA',
    list: pythonList,
    column: (name) => `d[${quote(name)}]`,
    cell: ({ name, field }) => `raw[${byName ? quote(name) : field}]`,
    repeated: (code, type) => `pd.Series(${code}, d.index, ${TYPES[type]})`,
    calls: {
      remainder: 'remainder(@0, $1)',
      negate: ['-@0'],
      abs: inNumpy('abs'),
      sign: inNumpy('sign'),
      sqrt: inNumpy('sqrt'),
      exp: inNumpy('exp'),
      log: inNumpy('log'),
      log10: inNumpy('log10'),
      sin: inNumpy('sin'),
      cos: inNumpy('cos'),
      tan: inNumpy('tan'),
      floor: inNumpy('floor'),
      ceil: inNumpy('ceil'),
      round: 'round_away(@0)',
      min: 'np.minimum(@0, $1)',
      max: 'np.maximum(@0, $1)',
      not: ['~@0'],
      if: 'ifelse($0, $1, $2)',
      ifText: 'ifelse($0, $1, $2, "string[python]")',
      isMissing: '@0.isna()',
      coalesce: '@0.fillna($1)',
      date: 'date(@0, $1, $2)',
      year: partOfDate('year'),
      month: partOfDate('month'),
      day: partOfDate('day'),
      weekday: [`${partOfDate('weekday')} + 1`],
      toDate: 'days(pd.to_datetime($0, format=$1, errors="coerce"))',
      asNumber: '@0.astype("Float64")',
      finite: 'finite($0)',
      tidy: '@0.round(12)',
      ramp: 'ramp($0, $1, $2)',
      spline: 'spline_at($0, $1, $2)',
      length: '@0.str.len().astype("Float64")',
      isIn: '@0.isin($1)',
      among: 'among(@0, $1)',
      contains: '@0.str.contains($1, regex=False)',
      starts: '@0.str.startswith($1)',
      ends: '@0.str.endswith($1)',
      without: 'without($0, $1)',
      matching: 'matching(@0, $1)',
      replace: '@0.str.replace($1, $2, regex=True)',
      recode: '@0.replace($1, $2)',
      label: '@0.map(dict(zip($1, $2))).astype("string[python]")',
      factor: 'factor($0, $1)',
      trim: '@0.str.strip()',
      lower: '@0.str.lower()',
      left: '@0.str[:$1]',
      right: '@0.str[-$1:]',
      balanced: 'balanced(@0, $1)',
      meanOne: ['$0 / $0.mean()'],
    },
  };
}

/** pandas skips records, not lines, and a title may have a stray quote. It also keeps the CR of a line break in a cell. */
const isReadByLines = (file: ScriptFile) =>
  !file.sheet && (hasOddLines(file) || file.linesAbove > 1 || file.multiline === true);

/** Every cell is read as text, so that pandas guesses no types. */
function reading(file: ScriptFile, { list, use }: Printer): Lines {
  const { sheet, encoding, byteOrderMark, separator, wrapped, linesAbove, byName, padded, gaps, width } = file;
  const notRows = linesLeftOut(file);
  const name = quote(file.name);
  const numbers = pythonList(notRows.map(([from, to]) => (from === to ? String(from) : `*range(${from}, ${to + 1})`)));
  const asText = `dtype="string[python]", keep_default_na=False, na_values=${list(gaps)}`;
  const trimming = padded && `raw = raw.apply(lambda x: ${use('without(x.str.strip(), ')}${list(gaps)}))`;
  if (sheet)
    return [
      `raw = pd.read_excel(${name}, ${quote(sheet[1])}, header=None, ${asText})`,
      'raw = raw.loc[:, raw.notna().any().idxmax():].T.reset_index(drop=True).T',
      notRows.length > 0 && `raw = raw[~(raw.index + 1).isin(${numbers})]`,
      trimming,
    ];

  const charset = quote(!byteOrderMark ? encodingName(encoding) : encoding === 'utf-8' ? 'utf-8-sig' : 'utf-16');
  const byLines = isReadByLines(file);
  const settings = [
    byLines ? 'io.StringIO("".join(lines))' : name,
    !byLines && charset !== '"utf-8"' && `encoding=${charset}`,
    separator !== ',' && `sep=${separator === ' ' ? 'r"\\s+", comment="#"' : quote(separator)}`,
    file.quote !== undefined && (file.quote === '' ? 'quoting=3' : `quotechar="'"`),
    byName ? 'index_col=False' : `header=None, names=range(${width})`,
    `usecols=range(${width})`,
    !byName && !byLines && linesAbove > 0 && 'skiprows=1',
    `skipinitialspace=True, ${asText}`,
  ];
  return [
    byLines && [
      `with open(${name}, encoding=${charset}) as file:`,
      notRows.length === 0
        ? '    lines = list(file)'
        : [
            `    not_rows = ${numbers}`,
            '    lines = [line for number, line in enumerate(file, 1) if number not in not_rows]',
          ],
    ],
    wrapped && [
      comment('Whole lines are in quotes.'),
      `lines = [re.sub(${WRAPPED_LINE}, lambda found: found[1].replace('""', '"'), line) for line in lines]`,
    ],
    `raw = pd.read_csv(${settings.filter(Boolean).join(', ')})`,
    trimming,
  ];
}

function stepInPython(step: Step, { print, list }: Printer): Lines {
  switch (step.kind) {
    case 'define':
      return `d[${quote(step.name)}] = ${print(step.value)}`;
    case 'keep':
      return `d = d[${print(step.test)}].copy()`;
    case 'complete':
      return `d = d.dropna(${step.names ? `subset=${list(step.names)}` : ''}).copy()`;
    case 'count':
      return `assert len(d) == ${step.rows}, ${OTHER_ROWS}`;
    case 'split': {
      const halves = step.counts.map(
        (count, label) => `d.assign(${step.outcome}=${label}, ${step.weight}=d[${quote(count)}])`,
      );
      return `d = pd.concat([${halves.join(', ')}], ignore_index=True)`;
    }
  }
}

function entryOf(terms: Terms, { print, use }: Printer): string {
  if (terms.kind === 'term') return `${quote(terms.name)}: ${print(asWritten(terms.value))}`;
  if (terms.kind === 'category')
    return `**pd.get_dummies(${print(terms.column)}, ${quote(terms.name)}, "=", drop_first=True)`;
  return `**${use('nystroem(')}${pythonList(terms.axes.map(print))}, centres, gamma=${terms.gamma})`;
}

export function writePython(model: Model): string {
  const { heading, file, read, steps, terms, fit } = describeScript(model, false);
  const printer = printerFor(languageFor(file));
  const { needs, imports, paragraphs } = fitInPython(fit, printer);
  const body = [
    reading(file, printer),
    ['d = pd.DataFrame({', read.map(([name, value]) => `    ${quote(name)}: ${printer.print(value)},`), '})'],
    steps.map((step) => [step.note && comment(step.note), stepInPython(step, printer)]),
    centresOf(terms, printer),
    ['X = pd.DataFrame({', terms.map((own) => `    ${entryOf(own, printer)},`), '}).astype(float)'],
    ...paragraphs,
    checkOfEstimates(fit, printer),
  ];
  return scriptOf([
    opening(heading, `pandas${file.sheet ? ', openpyxl' : ''} and ${needs}`, IN_FOLDER),
    [
      isReadByLines(file) && 'import io',
      file.wrapped && 'import re',
      'import numpy as np',
      'import pandas as pd',
      imports,
    ],
    ...printer.helpers(),
    ...body,
  ]);
}
