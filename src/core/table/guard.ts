// Keeps text that goes to a spreadsheet, in a file or by the clipboard, from being run as a formula.

/** What a spreadsheet would run. A sign before nothing but digits, marks and a currency or percent sign is a number. */
export const FORMULA = /^\s*(?:[=@]|[+-](?!\p{Sc}?[\d.,'’\s]*(?:\d[eE][+-]?\d+)?\s*[%\p{Sc}]?\s*$))/u;

export const isFormula = (cell: string): boolean => FORMULA.test(cell);

export const guarded = (cell: string): string => (isFormula(cell) ? `'${cell}` : cell);
