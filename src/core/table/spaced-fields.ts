// Fields that are divided by any run of spaces or tabs, as R's read.table takes them.

/** A comment's mark at the start of a line stays with its first word. Later in the line, it ends the fields. */
const FIELD = /"((?:[^"\\]|\\.|"")*)"(?![^ \t])|'([^']*)'(?![^ \t])|^[ \t]*#+[ \t]+[^ \t]+|(#[ \t].*)|[^ \t]+/g;

const fieldsOf = (line: string) => [...line.matchAll(FIELD)].filter(([, , , comment]) => comment === undefined);

/** A blank line has one blank field. */
export function splitAtSpaces(line: string): string[] {
  if (!/["'#]/.test(line)) return line.trim().split(/[ \t]+/);
  const cells = fieldsOf(line).map(([text, double, single]) => double?.replaceAll(/["\\]"/g, '"') ?? single ?? text);
  return cells.length > 0 ? cells : [''];
}

/** Where each field starts, and then where one more would. */
export function spacedStarts(line: string): number[] {
  const fields = fieldsOf(line);
  const last = fields.at(-1);
  return [...fields.map(({ index }) => index), last ? last.index + last[0].length + 1 : 1];
}
