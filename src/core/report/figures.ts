// A report's figures: the forest plot, the effect charts, and the curves of the held-out predictions.
import { calibrationSpec, linesOf, rocSpec } from '../charts/curve-specs';
import { effectSpec, percentText } from '../charts/effect-spec';
import { forestScene } from '../charts/forest-scene';
import { letterOf, plotsScene, type Plot } from '../charts/plot-scene';
import { guide, unit, type Point } from '../charts/spec';
import { farOutNote } from '../explain/chart-words';
import { effectChart } from '../explain/effect-chart';
import type { ModelIndex } from '../explain/model-index';
import { groupBy } from '../math/group-by';
import { present, type Figure, type Maybe, type Subject } from './blocks';
import { cutNote, firstGroups, foldNote, oddsNote, othersNote, type Listing } from './listing';
import type { Aliases } from './rare-levels';
import { leadingRows, liftAt, ofShownClasses } from './validation';

/** So many fit on a page. */
const FOREST_ROWS = 44;
const EFFECT_CHARTS = 6;
const TALLEST = 820;
const FAR_OUT = 'A few far-out rows are not drawn.';

const figureOf = (title: string, plots: Plot[], notes: Maybe[]): Figure => ({
  kind: 'figure',
  title,
  scene: plotsScene(plots),
  notes: present(notes),
});

export function forestFigure(index: ModelIndex, { groups, total }: Listing): Figure[] {
  const shown = firstGroups(groups, FOREST_ROWS).map((group) => ({ ...group, rows: group.rows.slice(0, FOREST_ROWS) }));
  const scene = forestScene(shown);
  const notes = present([
    oddsNote(index),
    othersNote(index.model),
    index.model.intervals && 'Lines are 95% confidence intervals, and a hollow square has one that includes 1.',
    foldNote(shown),
    cutNote(shown.length, total) || 'The columns that move the predictions most come first.',
  ]);
  return scene ? [{ kind: 'figure', title: 'Adjusted odds ratios', scene, notes }] : [];
}

export function effectsFigure(index: ModelIndex, { leading }: Listing, aliases: Aliases): Figure[] {
  const { inputs, family } = index;
  function hasNamedLevels(column: string): boolean {
    const input = inputs.get(column)!;
    return input.kind === 'number' || input.levels.length - (aliases.get(column)?.size ?? 0) > 1;
  }
  const charts = leading
    .filter(hasNamedLevels)
    .slice(0, EFFECT_CHARTS)
    .map((column) => {
      // With a line for each class there is no room for subgroups.
      const chart = effectChart(index, column, family.event === null ? null : undefined)!;
      return chart.by === null || hasNamedLevels(chart.by) ? chart : effectChart(index, column, null)!;
    });
  if (charts.length === 0) return [];
  const plotsOf = () => charts.map((chart) => ({ title: chart.column, spec: effectSpec(chart, chart.panels[0]) }));
  // Long lists of levels make a figure taller.
  while (charts.length > 1 && plotsScene(plotsOf()).height > TALLEST) charts.pop();

  // The panel's note on far-out rows quotes their values.
  const notes = charts.map(({ column, notes }) =>
    notes.map((note) => (note === farOutNote(index, inputs.get(column)!) ? FAR_OUT : note)),
  );
  // Each note is said once, after the letters of its charts unless it holds for all.
  const lettersOf = (note: string) => notes.flatMap((own, at) => (own.includes(note) ? letterOf(at) : []));
  const captions = [...groupBy([...new Set(notes.flat())], (note) => lettersOf(note).join(', '))]
    .sort(([a], [b]) => b.length - a.length)
    .map(([letters, own]) => (lettersOf(own[0]).length < charts.length ? `(${letters}) ` : '') + own.join(' '));
  const title = `${charts[0].panels[0].title}, along ${charts.length < inputs.size ? 'the columns that move it most' : 'each column'}`;
  return [figureOf(title, plotsOf(), captions)];
}

export function curvesFigure(subject: Subject): Figure[] {
  const { evaluation, name } = leadingRows(subject);
  if (!evaluation) return [];
  const curves = ofShownClasses(subject.model, evaluation.curves).map((own, _, all) =>
    all.length > 1 ? own : { ...own, label: 'Model' },
  );
  const plots = [
    { title: 'ROC curve', spec: rocSpec(linesOf(curves, ({ roc }) => roc)) },
    { title: 'Calibration', spec: calibrationSpec(curves) },
  ];
  const notes = [
    curves.length > 1 && 'Each class is taken against the rest.',
    'A point of calibration stands for about a tenth of the rows.',
  ];
  return [figureOf(`Discrimination and calibration, on ${name}`, plots, notes)];
}

export function gainsFigure(subject: Subject): Figure[] {
  const { judgement, name } = leadingRows(subject);
  const shown = ofShownClasses(subject.model, judgement?.gains ?? []).map((own, _, all) =>
    all.length > 1 ? own : { ...own, label: 'Model' },
  );
  if (shown.length === 0) return [];
  const x = { ...unit('Share of the rows, highest probability first'), format: percentText };
  const along = (values: number[]) => values.map((value, at): Point => [(at + 1) / values.length, value]);
  const gains = linesOf(shown, ({ captured }) => [[0, 0], ...along(captured)], 'marked');
  const lifts = linesOf(shown, (own) => along(own.captured.map((_, at) => liftAt(own, at + 1))), 'marked');
  const plots: Plot[] = [
    {
      title: 'Gain',
      spec: {
        x,
        y: { ...unit('Share of the class'), format: percentText },
        series: [...gains, guide('Chance', [0, 0], [1, 1])],
      },
    },
    {
      title: 'Cumulative lift',
      spec: { x, y: { title: 'Lift', min: 0 }, series: [...lifts, guide('Chance', [0, 1], [1, 1])] },
    },
  ];
  return [figureOf(`Gains and lift, on ${name}`, plots, [])];
}
