// All that a report says, in its order. Each part takes what the subject has, so a model alone gives a shorter report.
import { indexModel } from '../explain/model-index';
import { ROUND_UNITS } from '../explain/units';
import { stepsInWords } from '../explain/steps';
import { counted, question, significant } from '../format';
import type { Model } from '../results/model';
import { capitalised, paragraph, table, type Block, type Numbered, type Subject } from './blocks';
import { outcomeTables, rolesTable, rowsTable } from './data-tables';
import { curvesFigure, effectsFigure, forestFigure, gainsFigure } from './figures';
import { findingsTable } from './findings';
import { coefficientsTable, listGroups } from './listing';
import { methods } from './methods';
import { aliasesOf, withAliases } from './rare-levels';
import { sideBySideTable } from './side-by-side';
import { fitTable, gainsTable, scoreTables } from './validation';

const MOST_STEPS = 15;

const section = (text: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [{ kind: 'heading', text }, ...blocks] : [];

/** The rules are worded from the recipe, where rare levels have been renamed. */
function stepsTable({ options, recipe }: Model): Block[] {
  const rules = recipe.features.filter((feature) => feature.kind === 'rules');
  const derived = [...options.derived.filter(({ kind }) => kind !== 'rules'), ...rules];
  const steps = stepsInWords({ options: { ...options, derived }, recipe });
  if (steps.length === 0) return [];
  const rows = steps.slice(0, MOST_STEPS).map(({ title, gain }) => [title, gain === null ? '' : significant(-gain, 2)]);
  const notes = [steps.length > rows.length && `The search took ${counted(steps.length - rows.length, 'more step')}.`];
  return [table('What the search changed', ['Step', 'Change in held-out log loss'], rows, { notes })];
}

function numbered(blocks: Block[]): Numbered[] {
  const counts = { table: 0, figure: 0 };
  return blocks.map((block) => ({
    ...block,
    number: 'title' in block ? `${capitalised(block.kind)} ${++counts[block.kind]}` : '',
  }));
}

/** Without `figures` it is text and tables alone. */
export function contentOf(given: Subject, { figures = true } = {}): Numbered[] {
  const aliases = aliasesOf(given);
  const subject = { ...given, model: withAliases(given.model, aliases) };
  const { model, report, study, units = ROUND_UNITS } = subject;
  const index = indexModel(model);
  const listing = listGroups(index, aliases, units);
  const coefficients = coefficientsTable(model, aliases, units, study !== undefined);
  const drawn = (draw: () => Block[]) => (figures ? draw() : []);
  const unconverged: Block = { kind: 'warning', text: 'The fit did not converge, so its figures cannot be relied on.' };
  return numbered([
    { kind: 'title', text: question(model.target) },
    { kind: 'subtitle', text: `Logistic regression on ${model.data.name}` },
    ...(model.converged ? [] : [unconverged]),
    ...section('Methods', methods(subject)),
    ...section('Data', [
      rowsTable(subject),
      ...(study
        ? outcomeTables(model, study)
        : paragraph(
            'The data were not at hand, so there is no summary of the columns, and there are no unadjusted odds ratios, calibration or gains.',
          )),
    ]),
    ...section('Effects', [
      study ? sideBySideTable(index, listing, study, aliases) : coefficients,
      ...drawn(() => [...forestFigure(index, listing), ...effectsFigure(index, listing, aliases)]),
      ...stepsTable(model),
    ]),
    ...section('Validation', [
      ...scoreTables(subject),
      ...drawn(() => curvesFigure(subject)),
      ...gainsTable(subject),
      ...drawn(() => gainsFigure(subject)),
    ]),
    ...section('Findings', report ? findingsTable(report.findings, aliases.size > 0) : []),
    ...section('Appendix', [
      ...(study ? [coefficients] : []),
      fitTable(model),
      ...(report ? [rolesTable(report)] : []),
    ]),
  ]);
}
