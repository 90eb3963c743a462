/** A CSV text from a function of the row number for each column. */
export function csvOf(columns, rows) {
  const lines = Array.from({ length: rows }, (_, row) => Object.values(columns).map((cell) => cell(row)));
  return [Object.keys(columns), ...lines].map((cells) => `${cells.join()}\n`).join('');
}
