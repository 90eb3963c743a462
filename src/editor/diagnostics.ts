// Findings as squiggles and entries in Problems, with their quick fixes.
import * as vscode from 'vscode';
import type { Finding, Place, Severity } from '../core/results/finding';
import type { Experiment } from './experiment/experiment';
import { sameUri } from './files';
import { inert } from './plain-text';

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

export function rangeOf({ range, line }: Pick<Place, 'range' | 'line'>): vscode.Range {
  return range
    ? new vscode.Range(range.startLine, range.startCharacter, range.endLine, range.endCharacter)
    : new vscode.Range(line, 0, line, 0);
}

/** A finding about the whole file is put at its start. */
function diagnosticsOf(uri: vscode.Uri, { code, severity, message, places, related }: Finding): vscode.Diagnostic[] {
  const manual = vscode.Uri.from({ scheme: 'command', path: 'logitLab.openManual', query: JSON.stringify([code]) });
  return (places.length ? places : [{ line: 0, field: null }]).map((place: Place) => {
    const diagnostic = new vscode.Diagnostic(rangeOf(place), place.message ?? message, SEVERITIES[severity]);
    diagnostic.source = 'Logit Lab';
    diagnostic.code = { value: code, target: manual };
    diagnostic.relatedInformation = related?.map(
      (other) => new vscode.DiagnosticRelatedInformation(new vscode.Location(uri, rangeOf(other)), other.message ?? ''),
    );
    return diagnostic;
  });
}

interface Marked {
  uri: vscode.Uri;
  findings: Finding[] | undefined;
  entries: { finding: Finding; diagnostics: vscode.Diagnostic[] }[];
}

export class Diagnostics implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('logitLab');
  private readonly marked = new Map<Experiment, Marked>();
  private readonly listener = vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration('logitLab.problems')) this.marked.forEach((_, experiment) => this.draw(experiment));
  });

  show(experiment: Experiment): void {
    const drawn = this.marked.get(experiment);
    if (drawn?.uri !== experiment.uri || drawn.findings !== experiment.view.marks?.findings) this.draw(experiment);
  }

  clear(experiment: Experiment): void {
    const marked = this.marked.get(experiment);
    if (marked) this.collection.delete(marked.uri);
    this.marked.delete(experiment);
  }

  provideCodeActions({ uri }: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const entries = [...this.marked.values()].find((marked) => sameUri(marked.uri, uri))?.entries ?? [];
    const actions = new Map<string, vscode.CodeAction>();
    for (const { finding, diagnostics } of entries) {
      const here = diagnostics.filter((diagnostic) => diagnostic.range.intersection(range));
      for (const fix of here.length ? finding.fixes : []) {
        const action = new vscode.CodeAction(inert(fix.title), vscode.CodeActionKind.QuickFix);
        action.diagnostics = here;
        action.command = { title: action.title, command: 'logitLab.applyFix', arguments: [uri, fix] };
        actions.set(JSON.stringify(fix), action);
      }
    }
    return [...actions.values()];
  }

  dispose(): void {
    this.listener.dispose();
    this.collection.dispose();
  }

  private draw(experiment: Experiment): void {
    const { uri } = experiment;
    const findings = experiment.view.marks?.findings;
    const least = vscode.workspace.getConfiguration('logitLab', uri).get<Severity>('problems.minimumSeverity', 'info');
    const entries = (findings ?? [])
      .flatMap((finding) => finding.members ?? [finding])
      .filter((finding) => !(SEVERITIES[finding.severity] > SEVERITIES[least]))
      .map((finding) => ({ finding, diagnostics: diagnosticsOf(uri, finding) }));
    const before = this.marked.get(experiment);
    if (before && !sameUri(before.uri, uri)) this.collection.delete(before.uri);
    this.marked.set(experiment, { uri, findings, entries });
    this.collection.set(
      uri,
      entries.flatMap((entry) => entry.diagnostics),
    );
  }
}
