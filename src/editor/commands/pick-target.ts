import * as vscode from 'vscode';
import { counted, significant } from '../../core/format';
import type { ColumnSummary, TableSummary } from '../../core/results/report';
import { answer } from '../messages';
import { inert } from '../plain-text';

const LEVELS_NAMED = 5;

function describe({ levels, histogram }: ColumnSummary): string {
  if (levels) return levels.total > LEVELS_NAMED ? counted(levels.total, 'value') : levels.names.join(', ');
  if (!histogram) return 'text';
  const { minimum, maximum, integers } = histogram;
  const [from, to] = [minimum, maximum].map((end) => (integers ? String(end) : significant(end)));
  return integers && maximum - minimum === 1 ? `${from}, ${to}` : `${from} to ${to}`;
}

/** The guess comes first, so Enter confirms it. Every column is offered, as the guess saw only the file's start. */
export async function pickTarget(
  file: string,
  table: TableSummary,
  likely: string[],
  current?: string,
): Promise<string> {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const first = new Set([current, ...likely].flatMap((name) => (name === undefined ? [] : (columns.get(name) ?? []))));
  const others = table.columns.filter((column) => !first.has(column));
  const item = (column: ColumnSummary) => ({
    name: column.name,
    label: inert(column.name),
    description: inert(describe(column)),
  });
  const divider = { name: '', label: 'other columns', kind: vscode.QuickPickItemKind.Separator };
  const items = [...[...first].map(item), divider, ...others.map(item)];
  const options = { title: `Train on ${file}`, placeHolder: 'Which column should be predicted?', ignoreFocusOut: true };
  return (await answer(vscode.window.showQuickPick(items, options))).name;
}
