// The log, notifications and progress: how work and its failures reach the user.
import * as vscode from 'vscode';
import { Refusal } from '../core/results/finding';
import type { JobOptions } from '../engine/session';
import { inert } from './plain-text';

export const log = vscode.window.createOutputChannel('Logit Lab', { log: true });

/** Work that ends sooner than this shows no notification. */
const PROGRESS_DELAY = 500;

export const isCancellation = (error: unknown) => error instanceof Error && error.name === 'AbortError';

/** VS Code's kind of cancellation as the engine's. The token must be one call's own, since its listener stays. */
export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** A failure in the user's words. One that is not a refusal goes to the log with its stack. */
export function explainFailure(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  log.error(error instanceof Error ? error : String(error));
  const cause = error instanceof Error ? error.message : String(error);
  return `${cause.replace(/\.$/, '')}. "Logit Lab: Show Log" has the details.`;
}

/** A notification without a button is cut to one line, of about this many characters. */
const ONE_LINE = 55;

function notify(show: (text: string, ...buttons: string[]) => unknown, text: string): void {
  show(inert(text), ...(text.length > ONE_LINE ? ['OK'] : []));
}

export const inform = (text: string) => notify(vscode.window.showInformationMessage, text);
export const warn = (text: string) => notify(vscode.window.showWarningMessage, text);

/** A notification whose buttons start further work. Nothing waits for it, since it may never be answered. */
export function offer(
  severity: 'info' | 'warning',
  text: string,
  actions: { title: string; run: () => Promise<void> }[],
): void {
  const show = severity === 'info' ? vscode.window.showInformationMessage : vscode.window.showWarningMessage;
  void Promise.resolve(show(inert(text), ...actions))
    .then((action) => action?.run())
    .catch(showFailure);
}

export function showFailure(error: unknown): void {
  if (!isCancellation(error)) notify(vscode.window.showErrorMessage, explainFailure(error));
}

/** The answer to a prompt. Dismissing it cancels the command that asked. */
export async function answer<T>(prompt: Thenable<T | undefined>): Promise<T> {
  const value = await prompt;
  if (value === undefined) throw new DOMException('The prompt was dismissed.', 'AbortError');
  return value;
}

/** Runs work, with a notification and its Cancel button once it has taken a noticeable time. */
export async function withProgress<T>(title: string, work: (control: JobOptions) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let notification: vscode.Progress<{ message: string }> | undefined;
  const done = work({
    signal: controller.signal,
    onProgress: (progress) => progress.kind === 'stage' && notification?.report({ message: inert(progress.stage) }),
  });
  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title: inert(title), cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      notification = progress;
      token.onCancellationRequested(() => controller.abort());
      return Promise.allSettled([done]);
    });
  }, PROGRESS_DELAY);
  return done.finally(() => clearTimeout(timer));
}
