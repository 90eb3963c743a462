// On a header cell, what its column does in the model. On a row, its prediction.
import * as vscode from 'vscode';
import { explainColumn } from '../core/explain/explain';
import { Refusal } from '../core/results/finding';
import type { Result } from '../core/results/report';
import { rangeOf } from './diagnostics';
import type { Experiment } from './experiment/experiment';
import { isCancellation, signalOf } from './messages';
import { hoverText } from './plain-text';
import { bothChances, pushSentences, verdict } from './prediction-text';

const caveat = ({ view }: Experiment) => (view.stale ? ['From the last model, which is out of date.'] : []);

function headerHover(experiment: Experiment, { model, report }: Result, name: string, range: vscode.Range) {
  const column = report.columns.find((candidate) => candidate.name === name);
  const sentences = column ? explainColumn(model, name, column) : [];
  return sentences.length
    ? new vscode.Hover(hoverText(name, [sentences.join(' '), ...caveat(experiment)]), range)
    : undefined;
}

async function rowHover(experiment: Experiment, { model }: Result, line: number, token: vscode.CancellationToken) {
  const signal = signalOf(token);
  try {
    const [row] = await experiment.session.run(
      'predictLines',
      { ...(await experiment.file.forScoring(experiment.options)), model, from: line, to: line },
      { signal },
    );
    if (!row) return undefined;
    const { prediction, heldOut } = row;
    const notes = prediction.probability === null ? [] : prediction.notes;
    const sentences = [
      ...bothChances(model, prediction, heldOut),
      ...pushSentences(model, prediction),
      ...notes,
      ...caveat(experiment),
    ];
    return new vscode.Hover(hoverText(verdict(model, prediction), sentences));
  } catch (error) {
    if (error instanceof Refusal || isCancellation(error)) return undefined;
    throw error;
  }
}

export function hoverProvider(experimentOf: (uri: vscode.Uri) => Experiment | undefined): vscode.HoverProvider {
  return {
    provideHover({ uri }, position, token) {
      const experiment = experimentOf(uri);
      const marks = experiment?.view.marks;
      if (!experiment?.result || !marks) return undefined;
      for (const { name, range: cell } of marks.headers) {
        const range = rangeOf({ range: cell, line: cell.startLine });
        if (range.contains(position)) return headerHover(experiment, experiment.result, name, range);
      }
      const wanted = vscode.workspace.getConfiguration('logitLab', uri).get('hover.rows', true);
      return wanted ? rowHover(experiment, experiment.result, position.line, token) : undefined;
    },
  };
}
