// Rows that belong together: what was done about them, or that it may be needed.
import { familyFor } from '../../family/response';
import { isPenalised } from '../../fit/plan';
import { counted, list } from '../../format';
import { setting } from '../../options/fixes';
import type { Finding, Fix } from '../../results/finding';
import { asCases } from '../../selection/cases';
import type { Evidence } from '../evidence';
import { namesOf, onHeaders } from '../marks';

/** With fewer groups, the sandwich's standard errors tend to be too small. */
const ENOUGH_GROUPS = 30;

export const groupingBy = (name: string) => setting(`Group the rows by ${name}`, { group: name });

export function groupedRows({ file, options, outline }: Evidence): Finding[] {
  const { table, groups, possibleGroups } = file;
  if (!groups) {
    const names = namesOf(possibleGroups);
    if (names.length === 0 || options.group !== undefined) return [];
    const message =
      `Values of ${list(names)} repeat, as an id's do, but the rows were taken to be independent. ` +
      'If those that share one belong together, intervals are too narrow and held-out scores too good.';
    return [
      {
        code: 'groups',
        severity: names.length === 1 ? 'info' : 'warning',
        message,
        ...onHeaders(table, names),
        fixes: names.slice(0, 6).map(groupingBy),
      },
    ];
  }

  const { name } = groups.column;
  const common = { code: 'groups', ...onHeaders(table, [name]) };
  const findings: Finding[] = [];
  if (groups.guessed || groups.blank > 0) {
    const blank =
      groups.blank > 0
        ? ` ${counted(groups.blank, 'row has', 'rows have')} no ${name}, and each is a group of its own.`
        : '';
    const fixes: Fix[] = [
      setting('Treat the rows as independent', { group: false, exclude: [...options.exclude, name] }),
      { title: `Use ${name} as a predictor`, change: { kind: 'use', columns: [name] } },
    ];
    findings.push({
      ...common,
      severity: 'info',
      message: `Rows with the same ${name} belong together (${counted(groups.count, 'group')}), so it is no predictor: whole groups are held out, and the standard errors allow for them.${blank}`,
      fixes: groups.guessed ? fixes : [],
    });
  }
  if (groups.count < ENOUGH_GROUPS && !isPenalised(outline)) {
    const message = `${name} has only ${counted(groups.count, 'group')}. With under ${ENOUGH_GROUPS}, the intervals tend to be too narrow and the p-values too small.`;
    findings.push({ ...common, severity: 'warning', message, fixes: [] });
  }
  return findings;
}

/** Fewer sets could each have one event by chance. */
const LEAST_SETS = 8;

export function matchedSets({ selection }: Evidence): Finding[] {
  const { table, target, groups, sample } = selection;
  const event = target ? familyFor(target).event : null;
  if (!target || !groups || event === null || groups.count < LEAST_SETS) return [];
  const { rows, weights } = asCases(selection);
  const events = new Float64Array(groups.count);
  for (let i = 0; i < sample.rows.length; i++)
    if (target.labels[rows[i]] === event) events[groups.codes[rows[i]]] += weights ? weights[i] : 1;
  if (!events.every((count) => count === 1)) return [];

  const { name } = groups.column;
  return [
    {
      code: 'matched-sets',
      severity: 'warning',
      message:
        `Every group of ${name} has exactly one event, as matched sets do. Ordinary odds ratios are biased for such data, and the ` +
        'probabilities only reflect the size of a set. They call for conditional logistic regression, which Logit Lab does not fit.',
      ...onHeaders(table, [name]),
      fixes: [],
    },
  ];
}
