// A script in R: base R reads and cleans the file, and r-fit.ts has the fit.
import { JITTER } from '../../design/nystrom';
import type { Model } from '../../results/model';
import type { Step } from './columns';
import { describeScript } from './description';
import { encodingName, hasOddLines, linesLeftOut, WRAPPED_LINE, type ScriptFile } from './file';
import {
  CHECK,
  comment,
  IN_FOLDER,
  literal,
  opening,
  OTHER_ESTIMATES,
  OTHER_ROWS,
  quote,
  scriptOf,
  type Lines,
} from './lines';
import { helpersOf, printerFor, type Language, type Printer } from './printer';
import { fitInR } from './r-fit';
import type { Terms } from './terms';
import type { Value } from './values';

const partOfDate = (code: string) => `as.numeric(format(.Date($0), "${code}"))`;

/** Whether R's own kind of pattern reads it as Perl's does. */
const isPlain = (pattern: Value) => pattern.kind === 'constant' && !/[\\?]/.test(String(pattern.value));

const HELPERS = helpersOf([
  'finite <- function(x) replace(x, !is.finite(x), NA)',
  'coalesce <- function(x, other) ifelse(is.na(x), other, x)',
  'without <- function(x, gaps) replace(x, x %in% gaps, NA)',
  'matching <- function(x, pattern) replace(x, !grepl(pattern, x, perl = TRUE), NA)',
  'recode <- function(x, from, to) ifelse(x %in% from, to[match(x, from)], x)',
  'trim <- function(x) trimws(x, whitespace = "[\\\\h\\\\v]")',
  String.raw`# tolower alone differs from Unicode on a dotted capital I and a final sigma.
lower <- function(x) tolower(gsub("\u0130", "i\u0307", gsub("(?<=\\pL)\u03a3(?!\\pL)", "\u03c2", x, perl = TRUE)))`,
  'among <- function(x, values) ifelse(is.na(x), NA, x %in% values)',
  'contains <- function(x, part) regexpr(part, x, fixed = TRUE) > 0',
  'right <- function(x, n) substring(x, nchar(x) - n + 1)',
  'remainder <- function(a, b) a - b * floor(a / b)',
  'round_away <- function(x) sign(x) * floor(abs(x) + 0.5)',
  'sheet_date <- function(x, format) coalesce(as.numeric(as.Date(x, format)), floor(as.numeric(matching(x, "^[0-9.]+$"))) - 25569)',
  'balanced <- function(w, y) w * sum(w) / nlevels(y) / ave(w, y, FUN = sum)',
  'ramp <- function(x, from, to) pmin(pmax((x - from) / (to - from), 0), 1)',
  `# The natural cubic spline that is 1 at one knot and 0 at the others.
spline_at <- function(x, knots, knot) splinefun(knots, knots == knot, method = "natural")(x)`,
  `# Nystroem's terms for a Gaussian kernel.
nystroem <- function(x, centres, gamma) {
  near <- function(a) apply(centres, 1, function(centre) exp(-gamma * colSums((t(a) - centre)^2)))
  near(x) %*% solve(chol(near(centres) + diag(${JITTER}, nrow(centres))))
}`,
]);

function languageFor({ byName, sheet }: ScriptFile): Language {
  return {
    helpers: HELPERS,
    power: '^',
    missing: 'NA',
    list: (items) => (items.length === 1 ? items[0] : `c(${items.join(', ')})`),
    column: (name) => name,
    cell: ({ name, field }) => `raw[[${byName ? quote(name) : field + 1}]]`,
    repeated: (code) => `rep(${code}, nrow(d))`,
    calls: {
      remainder: 'remainder($0, $1)',
      negate: ['-@0'],
      abs: 'abs($0)',
      sign: 'sign($0)',
      sqrt: 'sqrt($0)',
      exp: 'exp($0)',
      log: 'log($0)',
      log10: 'log10($0)',
      sin: 'sin($0)',
      cos: 'cos($0)',
      tan: 'tan($0)',
      floor: 'floor($0)',
      ceil: 'ceiling($0)',
      round: 'round_away($0)',
      min: 'pmin($0, $1)',
      max: 'pmax($0, $1)',
      not: ['!@0'],
      if: 'ifelse($0, $1, $2)',
      ifText: 'ifelse($0, $1, $2)',
      isMissing: 'is.na($0)',
      coalesce: ([first]) => `coalesce(${first.kind === 'constant' ? '@' : '$'}0, $1)`,
      date: 'as.numeric(as.Date(ISOdate($0, $1, $2)))',
      year: partOfDate('%Y'),
      month: partOfDate('%m'),
      day: partOfDate('%d'),
      weekday: partOfDate('%u'),
      toDate: sheet ? 'sheet_date($0, $1)' : 'as.numeric(as.Date($0, $1))',
      asNumber: 'as.numeric($0)',
      finite: 'finite($0)',
      tidy: 'round($0, 12)',
      ramp: 'ramp($0, $1, $2)',
      spline: ([, knots, at]) =>
        `spline_at($0, $1, ${knots.kind === 'list' && at.kind === 'constant' ? literal(knots.items[Number(at.value)]) : ''})`,
      length: 'nchar($0)',
      isIn: ['@0 %in% $1'],
      among: 'among($0, $1)',
      contains: 'contains($0, $1)',
      starts: 'startsWith($0, $1)',
      ends: 'endsWith($0, $1)',
      without: 'without($0, $1)',
      matching: 'matching($0, $1)',
      replace: ([, pattern]) => `gsub($1, $2, $0${isPlain(pattern) ? '' : ', perl = TRUE'})`,
      recode: 'recode($0, $1, $2)',
      label: '$2[match($0, $1)]',
      factor: 'factor($0, $1)',
      trim: 'trim($0)',
      lower: 'lower($0)',
      left: 'substr($0, 1, $1)',
      right: 'right($0, $1)',
      balanced: 'balanced(@0, $1)',
      meanOne: ['$0 / mean($0)'],
    },
  };
}

/** R takes these names for standard input and the clipboard. */
const NOT_FILES = /^(?:stdin|clipboard(?:-\d+)?|X11_(?:primary|secondary|clipboard))$/;

/** Every cell is read as text, so that R guesses no types. */
function reading(file: ScriptFile, { list, use }: Printer): Lines {
  const { sheet, encoding, byteOrderMark, separator, wrapped, linesAbove, byName, padded, gaps } = file;
  const notRows = linesLeftOut(file);
  const name = quote(NOT_FILES.test(file.name) ? `./${file.name}` : file.name);
  const negative = (stretches: number[][]) =>
    `-c(${stretches.map(([from, to]) => (from === to ? from : `${from}:${to}`)).join(', ')})`;
  const trimming = padded && `raw[] <- lapply(raw, function(x) ${use('without(trim(x), ')}${list(gaps)}))`;
  if (sheet)
    return [
      `raw <- readxl::read_excel(${name}, ${quote(sheet[1])}, range = readxl::cell_rows(c(1, NA)), col_names = FALSE, col_types = "text", na = ${list(gaps)}, .name_repair = "minimal")`,
      notRows.length > 0 && `raw <- as.data.frame(raw)[${negative(notRows)}, ]`,
    ];

  const charset = quote(
    encoding === 'utf-8' ? `UTF-8${byteOrderMark ? '-BOM' : ''}` : encodingName(encoding).toUpperCase(),
  );
  const isShiftJis = encoding === 'shift_jis';
  const byLines = hasOddLines(file) || isShiftJis;
  const settings = [
    byLines ? 'text = lines' : name,
    !byLines && charset !== '"UTF-8"' && `fileEncoding = ${charset}`,
    separator !== ',' && `sep = ${quote(separator === ' ' ? '' : separator)}`,
    separator === ' ' ? 'quote = "\\"\'", comment.char = "#"' : file.quote === '' && 'quote = ""',
    byName ? 'check.names = FALSE' : 'header = FALSE, flush = TRUE',
    !byName && !byLines && linesAbove > 0 && `skip = ${linesAbove}`,
    `colClasses = "character", strip.white = TRUE, na.strings = ${list(gaps)}`,
  ];
  return [
    byLines && [
      `lines <- readLines(input <- file(${name}, encoding = ${charset}), warn = FALSE)`,
      'close(input)',
      notRows.length > 0 && [comment('These lines are not rows.'), `lines <- lines[${negative(notRows)}]`],
    ],
    isShiftJis && [
      comment('Some builds of R read these signs otherwise than Windows does.'),
      String.raw`lines <- chartr("\u301c\u2016\u2212\u00a2\u00a3\u00ac", "\uff5e\u2225\uff0d\uffe0\uffe1\uffe2", lines)`,
    ],
    wrapped && [
      comment('Whole lines are in quotes.'),
      `pattern <- ${WRAPPED_LINE}`,
      `lines <- ifelse(grepl(pattern, lines, perl = TRUE), gsub('""', '"', sub(pattern, "\\\\1", lines, perl = TRUE)), lines)`,
    ],
    `raw <- read.csv(${settings.filter(Boolean).join(', ')})`,
    trimming,
  ];
}

function stepInR(step: Step, { print, list }: Printer): Lines {
  switch (step.kind) {
    case 'define':
      return `d$${step.name} <- with(d, ${print(step.value)})`;
    case 'keep':
      return `d <- subset(d, ${print(step.test)})`;
    case 'complete':
      return step.names ? `d <- d[complete.cases(d[${list(step.names)}]), ]` : 'd <- na.omit(d)';
    case 'count':
      return `stopifnot(${OTHER_ROWS} = nrow(d) == ${step.rows})`;
    case 'split': {
      const halves = step.counts.map(
        (count, label) => `data.frame(d, ${step.outcome} = ${label}, ${step.weight} = d$${count})`,
      );
      return `d <- rbind(${halves.join(', ')})`;
    }
  }
}

/** A formula takes arithmetic for operators of its own, unless that is inside a call. */
function inFormula(terms: Terms, { print, isAtom }: Printer): string {
  if (terms.kind !== 'term') return terms.kind === 'kernel' ? 'kernel' : print(terms.column);
  return isAtom(terms.value) ? print(terms.value) : `I(${print(terms.value)})`;
}

function kernelInR(terms: Terms, { print, list, use }: Printer): Lines {
  if (terms.kind !== 'kernel') return null;
  return [
    'centres <- rbind(',
    terms.centres.map((centre) => `  ${list(centre)}`).join(',\n'),
    ')',
    `d$kernel <- ${use('nystroem(')}with(d, cbind(${terms.axes.map(print).join(', ')})), centres, gamma = ${terms.gamma})`,
  ];
}

export function writeR(model: Model): string {
  const { heading, file, read, steps, terms, fit } = describeScript(model, false);
  const printer = printerFor(languageFor(file));
  // A formula would merge two equal terms, which share their effect under a penalty.
  const seen = new Map<string, number>();
  const summands = terms.map((own) => {
    const code = inFormula(own, printer);
    const repeats = seen.get(code) ?? 0;
    seen.set(code, repeats + 1);
    return repeats === 0 ? code : `I(${code} + 0 * ${repeats})`;
  });
  const { packages, paragraphs } = fitInR(fit, summands.join(' + '), printer);
  const body = [
    reading(file, printer),
    ['d <- data.frame(', read.map(([name, value]) => `  ${name} = ${printer.print(value)}`).join(',\n'), ')'],
    steps.map((step) => [step.note && comment(step.note), stepInR(step, printer)]),
    terms.map((own) => kernelInR(own, printer)),
    ...paragraphs,
    [
      CHECK,
      `logit_lab <- ${printer.list(fit.estimates)}`,
      `decimals <- ${printer.list(fit.decimals)}`,
      `stopifnot(${OTHER_ESTIMATES} = abs(c(estimates) - logit_lab) < 0.1^decimals)`,
    ],
  ];
  const others = [...(file.sheet ? ['readxl'] : []), ...packages];
  const isAscii = /^[ -~\n]*$/.test(scriptOf(body));
  return scriptOf([
    opening(heading, `R 4${others.length > 0 ? `, with ${others.join(' and ')}` : ''}`, IN_FOLDER),
    !(isAscii && file.encoding === 'utf-8') &&
      'stopifnot("This script needs a UTF-8 locale." = l10n_info()[["UTF-8"]])',
    printer.helpers(),
    ...body,
  ]);
}
