// Column names and cells come from the user's file, and must stay text wherever VS Code shows them.
import * as vscode from 'vscode';
import { escapeMarkdown } from '../core/report/escape-markdown';

/** Notifications and prompts render `[a](b)` as a link, and labels `$(a)` as an icon. A zero-width space stops both. */
export const inert = (text: string) => text.replace(/([\]$])\(/g, '$1\u200b(');

/** `appendText` is not used: it leaves bare addresses as links, and its no-break spaces stop lines from wrapping. */
export function hoverText(heading: string, paragraphs: string[]): vscode.MarkdownString {
  return new vscode.MarkdownString([`**${escapeMarkdown(heading)}**`, ...paragraphs.map(escapeMarkdown)].join('\n\n'));
}
