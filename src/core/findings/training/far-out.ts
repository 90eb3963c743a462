// One cell, far from all the others of its column, that by itself changes the column's coefficient greatly. It cannot be
// known to be wrong, so the fit stands. A cell is a suspect if it holds much of its column's spread, and a refit decides.
import { isSearched } from '../../design/features';
import { familyOf } from '../../family/response';
import { fitRows, type Fit } from '../../fit/fit';
import { significant } from '../../format';
import { allValues } from '../../kernels/factors';
import type { NumberTerm } from '../../kernels/matrix';
import { moments } from '../../kernels/moments';
import { scoreRows } from '../../kernels/rows';
import { sum } from '../../math/vector';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { casesByClass } from '../../selection/cases';
import { lineOf, rowPlace, type NumberColumn } from '../../table/table';
import type { Team } from '../../team';
import { splitSample } from '../../validation/folds';
import type { Evidence } from '../evidence';

/** In spreads of the column's middle half. */
const FAR = 8;
/** Of the sum of the column's squares. */
const DOMINANT = 0.2;
const MOST_REFITS = 4;
/** Great is by half of the larger slope, and by this many of its standard errors. */
const STANDARD_ERRORS = 2.5;

interface Suspect {
  number: NumberTerm;
  column: NumberColumn;
  position: number;
  share: number;
}

function furthest({ values: given, centre }: NumberTerm, rows: Int32Array): number {
  const values = allValues(given);
  let position = 0;
  for (let i = 1; i < rows.length; i++)
    if (Math.abs(values[rows[i]] - centre) > Math.abs(values[rows[position]] - centre)) position = i;
  return position;
}

function suspectsOf(team: Team, { regressors: { design }, plan }: Fit): Suspect[] {
  const { sample } = plan.selection;
  const columns = new Map(design.inputs.map(({ column }) => [column.name, column]));
  const far = design.matrix.numbers.filter(
    ({ reach, term }) =>
      reach >= FAR && !design.terms[term].indicator && !isSearched(design.recipe, design.terms[term]),
  );
  // The other cells' squares are at least a tenth on average, which rules most columns out with no pass over the rows.
  const possible = far.filter(({ reach }) => reach ** 2 >= 0.1 * DOMINANT * sample.rows.length);
  if (possible.length === 0) return [];

  const { means, deviations } = moments(team, design.matrix, { ...sample, weights: null, total: sample.rows.length });
  return possible
    .flatMap((number): Suspect[] => {
      const feature = design.recipe.features[design.terms[number.term].feature!];
      const column = feature.kind === 'column' ? columns.get(feature.column) : undefined;
      const share = number.reach ** 2 / (sample.rows.length * (means[number.term] ** 2 + deviations[number.term] ** 2));
      return column?.kind === 'number' && share >= DOMINANT
        ? [{ number, column, share, position: furthest(number, sample.rows) }]
        : [];
    })
    .sort((a, b) => b.share - a.share);
}

/** A row that the fit is sure of, and right about, pulls on nothing. */
function isInDoubt(team: Team, fit: Fit, { number, position }: Suspect): boolean {
  const { sample, labels } = fit.problem;
  const row = sample.rows.subarray(position, position + 1);
  const scores = scoreRows(team, fit.regressors.design.matrix, row, fit.coefficients);
  return familyOf(fit.problem).loss({ scores, rows: 1 }, 0, labels[row[0]]) * number.reach ** 2 > 1;
}

/** The column's slopes with and without the cell's row, for the output in which they differ most, if that is greatly. */
function slopesOf(team: Team, fit: Fit, { number, column, position }: Suspect): [number, number] | null {
  const { selection } = fit.plan;
  const { training } = splitSample(
    selection.sample,
    new Int8Array(selection.sample.rows.length).fill(1, position, position + 1),
    1,
  );
  const without = fitRows(team, { ...fit.plan, asked: null }, { fold: training });
  const { design } = without.regressors;
  const term = design.terms.findIndex(({ name, level }) => name === column.name && level === null);
  if (term < 0 || without.outcome !== 'converged') return null;

  const scale = design.matrix.numbers.find((own) => own.term === term)!.scale;
  const pairs = Array.from({ length: familyOf(fit.problem).vectors }, (_, k) => [
    fit.coefficients[k * fit.regressors.design.matrix.size + number.term] / number.scale,
    without.coefficients[k * design.matrix.size + term] / scale,
  ]);
  const [[before, after]] = pairs.sort(([a, b], [c, d]) => Math.abs(c - d) - Math.abs(a - b));
  // A slope's standard error is about 1 / (deviation × √(n p (1 − p))).
  const cases = casesByClass(selection);
  const information = Math.min(...cases) * (1 - Math.min(...cases) / sum(cases));
  const error = 1 / (scale * moments(team, design.matrix, training).deviations[term] * Math.sqrt(information));
  const change = Math.abs(after - before);
  return change > 0.5 * Math.max(Math.abs(before), Math.abs(after)) && change > STANDARD_ERRORS * error
    ? [before, after]
    : null;
}

export function farOutCells({ team, fit, options }: Evidence): Finding[] {
  if (!fit || fit.outcome === 'diverged' || fit.plan.separation?.causes.some(({ complete }) => complete)) return [];
  const { table, sample } = fit.plan.selection;
  const suspects = suspectsOf(team, fit).filter((suspect) => isInDoubt(team, fit, suspect));
  return suspects.slice(0, MOST_REFITS).flatMap((suspect): Finding[] => {
    const slopes = slopesOf(team, fit, suspect);
    if (!slopes) return [];
    const { column, position } = suspect;
    const { name } = column;
    const row = sample.rows[position];
    const value = column.values[row];
    const codes = [
      ...options.missingCodes.filter((entry) => entry.column !== name),
      { column: name, codes: [...(column.missingCodes ?? []), String(value)] },
    ];
    return [
      {
        code: 'far-out',
        severity: 'warning',
        message:
          `${name} is ${value} on line ${lineOf(table, row)}, far from its other values. That one cell changes its coefficient ` +
          `from ${significant(slopes[1])} to ${significant(slopes[0])}. Check that it is right.`,
        columns: [name],
        places: [rowPlace(table, row, column)],
        fixes: [
          setting(`Read ${value} in ${name} as missing`, { missingCodes: codes }),
          setting(`Leave out the row where ${name} is ${value}`, {
            excludeRows: [...options.excludeRows, { column: name, value }],
          }),
        ],
      },
    ];
  });
}
