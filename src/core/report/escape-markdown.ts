/**
 * Text that Markdown shows as it is, on one line: also in a table cell, a heading or a VS Code hover. Punctuation is
 * escaped but for what is harmless where it stands, so that the source stays readable and -1.5 stays -1.5.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>&|~#$@{}]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\S)|(?<=www)\./giu, '\\$&')
    .replace(/^[-+=](?![\d.])|(?<=^\d+)[.)](?= |$)/, '\\$&');
}
