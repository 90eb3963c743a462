import type { Design, Selection, Target } from '../design/design';
import { featureName, referenceOf } from '../design/features';
import type { Finding, Fix } from '../finding';
import type { Fit } from '../fit/fit';
import type { Cause } from '../fit/separation';
import type { LevelCause, ThresholdCause } from '../fit/separation-single';
import { count, counted, list } from '../format';
import { rowPlace } from '../table/table';
import { columnsOfTerms, leaveOut, MOST_NAMES, onHeaders } from './marks';

const MOST_LEVELS = 5;

const rowsThat = (rows: number) => (rows === 1 ? 'the only row' : rows === 2 ? 'both rows' : `all ${count(rows)} rows`);
const tidy = (value: number) => String(Number(value.toPrecision(14)));

function outcome({ column, classes }: Target, labels: number[]): string {
  const names = labels.map((label) => classes[label]);
  return `${column.name} = ${names.length > 3 ? `${names.slice(0, 3).join(', ')} or another` : names.join(' or ')}`;
}

function byThreshold(target: Target, name: string, { below, above }: ThresholdCause): string {
  const [under, over] =
    below.edge === above.edge
      ? [`below ${tidy(below.edge)}`, `above ${tidy(above.edge)}`]
      : [`up to ${tidy(below.edge)}`, `from ${tidy(above.edge)} up`];
  const side = ({ rows, classes }: typeof below, range: string) =>
    rows ? [`${rowsThat(rows)} with ${name} ${range} ${rows === 1 ? 'has' : 'have'} ${outcome(target, classes)}`] : [];
  return [...side(below, under), ...side(above, over)].join(', and ');
}

function byLevels(target: Target, { recipe, terms }: Design, cause: LevelCause): string[] {
  const first = terms[cause.terms[0]];
  const reference = `${featureName(recipe.features[first.feature!])}=${referenceOf(recipe, first)}`;
  return cause.levels.map(({ term, rows, absent }) => {
    const name = term === null ? reference : terms[term].name;
    const present = Array.from(target.classes.keys()).filter((label) => !absent.includes(label));
    if (present.length > absent.length) return `no row with ${name} has ${outcome(target, absent)}`;
    return `${rowsThat(rows)} with ${name} ${rows === 1 ? 'has' : 'have'} ${outcome(target, present)}`;
  });
}

function evidence(target: Target, design: Design, cause: Cause, columns: string[]): string {
  const verb = columns.length === 1 ? 'separates' : 'together separate';
  const lead = `${list(columns, MOST_NAMES)} ${verb} the classes`;
  if (cause.kind === 'threshold') return `${lead}: ${byThreshold(target, design.terms[cause.terms[0]].name, cause)}.`;
  if (cause.kind === 'levels') {
    const levels = byLevels(target, design, cause);
    const more =
      levels.length > MOST_LEVELS ? `; and so on for ${counted(levels.length - MOST_LEVELS, 'more level')}` : '';
    return `${lead}: ${levels.slice(0, MOST_LEVELS).join('; ')}${more}.`;
  }
  const levels = cause.terms
    .map((term) => design.terms[term])
    .flatMap(({ name, level }) => (level === null ? [] : name));
  const through = levels.length && levels.length <= MOST_LEVELS ? `, through ${list(levels)}` : '';
  if (cause.complete) return `${lead} completely${through}.`;
  return `${lead}${through}: ${counted(cause.rows, 'row')} can be told from another class without error.`;
}

function consequence(fit: Fit | undefined): string {
  if (!fit) return 'No maximum-likelihood estimate exists.';
  if (fit.method === 'ml')
    return 'No maximum-likelihood estimate exists, so the fit cannot converge without a penalty.';
  return `No maximum-likelihood estimate exists, so ${fit.method === 'firth' ? "Firth's method" : 'a ridge penalty'} was used.`;
}

/** The causes' terms are those of `design`. What follows from separation is said once. */
export function separation(
  { table, target, inputs }: Selection,
  design: Design,
  causes: Cause[],
  fit?: Fit,
): Finding[] {
  const stuck = fit?.method === 'ml';
  const remedy: Fix = {
    title: target.classes.length === 2 ? "Use Firth's method" : 'Use a ridge (L2) penalty',
    change: { kind: 'set', options: { penalty: 'auto' } },
  };
  return causes.map((cause, i): Finding => {
    const columns = columnsOfTerms(
      design,
      cause.terms.map((term) => design.terms[term]),
    );
    const [header] = onHeaders(table, columns.slice(0, 1)).places;
    const levels = cause.kind === 'levels' && columns.length === 1 ? cause.levels.slice(0, MOST_LEVELS) : [];
    const column = inputs.find(({ name }) => levels.length && name === columns[0]);
    return {
      code: 'separation',
      severity: stuck ? 'error' : 'warning',
      message: evidence(target, design, cause, columns) + (i === 0 ? ` ${consequence(fit)}` : ''),
      ...(columns.length > 3 ? { columns, places: [header] } : onHeaders(table, columns)),
      related: levels.map(({ row }) => ({
        ...rowPlace(table, row, column),
        message: 'The first row of such a level.',
      })),
      fixes: [
        ...(stuck ? [remedy] : []),
        ...(inputs.length > 1 ? columns.slice(0, 3).map((name) => leaveOut([name])) : []),
      ],
    };
  });
}
