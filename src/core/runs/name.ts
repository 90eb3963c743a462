// A run is named by what differs from the one before it.
import { list, significant } from '../format';
import type { Derived, Options } from '../options/options';

export interface RunInputs {
  options: Options;
  hash: string;
}

const PENALTIES = { auto: 'auto', none: 'none', l1: 'L1', l2: 'L2', elasticnet: 'elastic net', firth: 'Firth' };

function added(before: string[], after: string[]): string[] {
  const known = new Set(before);
  return after.filter((name) => !known.has(name));
}

function derivedName(feature: Derived): string {
  if (feature.kind === 'cross') return feature.columns.join(' × ');
  const { kind, column, ...size } = feature;
  return `${kind}(${[column, ...Object.values(size)].join(', ')})`;
}

/** Options that hold lists, as the phrases for what came and went. */
function listChanges(before: Options, after: Options): string[] {
  const come = (of: (options: Options) => string[]) => added(of(before), of(after));
  const gone = (of: (options: Options) => string[]) => added(of(after), of(before));
  const used = (options: Options) => [...(options.features ?? options.include), ...options.derived.map(derivedName)];
  const excluded = (options: Options) => options.exclude;
  const classes = (options: Options) => options.excludeClasses;
  const categories = (options: Options) => options.categorical;
  const references = (options: Options) => options.references.map(({ column, level }) => `${column} = ${level}`);
  const phrases: [string[], (names: string) => string][] = [
    [[...come(excluded), ...gone(used)], (names) => `without ${names}`],
    [[...gone(excluded), ...come(used)], (names) => `with ${names}`],
    [come(classes), (names) => `without class ${names}`],
    [gone(classes), (names) => `with class ${names}`],
    [come(categories), (names) => `${names} as category`],
    [[...gone(categories), ...come((options) => options.numeric)], (names) => `${names} as number`],
    [come(references), (names) => `reference ${names}`],
  ];
  return phrases.filter(([names]) => names.length).map(([names, phrase]) => phrase(list([...new Set(names)], 2)));
}

const setting = (name: string, value: string | number | undefined) =>
  `${name} ${typeof value === 'number' && !Number.isInteger(value) ? significant(value) : (value ?? 'auto')}`;

/** Every other option but the threshold, which makes no run. */
function settings(options: Options): string[] {
  const { kernel, weights } = options;
  return [
    setting('event', options.positive),
    setting('penalty', PENALTIES[options.penalty]),
    setting('λ', options.lambda),
    setting('L1 ratio', options.l1Ratio),
    kernel ? ['kernel', ...Object.entries(kernel).map(([name, value]) => setting(name, value))].join(' ') : 'no kernel',
    weights === undefined ? 'no weights' : `weighted by ${weights}`,
    options.classWeights === 'balanced' ? 'balanced classes' : 'no class weights',
    options.missing === 'fill' ? 'missing cells filled' : 'incomplete rows dropped',
    options.mergeSpellings ? 'spellings merged' : 'spellings kept apart',
    setting('solver', options.solver),
    setting('learning rate', options.learningRate),
    setting('iteration limit', options.maxIterations),
    setting('tolerance', options.tolerance),
    options.folds ? `${options.folds} folds` : 'no validation',
    options.nested ? 'nested validation' : 'plain validation',
    setting('seed', options.seed),
    setting('intervals', options.intervals),
    setting('encoding', options.encoding),
    setting('separator', options.separator?.replace('\t', 'tab')),
    setting('decimal mark', options.decimal),
    setting('header', options.header?.toString()),
  ];
}

export function runName(before: RunInputs | undefined, after: RunInputs): string {
  if (!before) return 'First run';
  const { target } = after.options;
  if (target !== before.options.target) return `Target ${target}`;
  const changes = [
    ...(before.hash === after.hash ? [] : ['edited data']),
    ...listChanges(before.options, after.options),
    ...added(settings(before.options), settings(after.options)),
  ];
  const name = changes.join(', ') || 'same settings';
  // A name that begins with a column keeps that column's own letter case.
  return /^(λ|[^,]* as (category|number))/.test(name) ? name : name[0].toUpperCase() + name.slice(1);
}
