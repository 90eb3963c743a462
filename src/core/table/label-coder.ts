// Numbers the distinct cells of some columns, in the order in which they first occur.

const SLOTS = 2 ** 14;

/** From a few of the cell's characters. Cells that share a slot are only slower to find. */
function slotOf(column: number, cell: string): number {
  const last = cell.length - 1;
  if (last < 0) return column % SLOTS;
  const start = (cell.charCodeAt(0) * 31 + cell.charCodeAt(last >> 1)) * 31 + last;
  const end = cell.charCodeAt(last > 0 ? last - 1 : 0) * 67 + cell.charCodeAt(last);
  return (start * 131 + end + column * 1021) & (SLOTS - 1);
}

export class LabelCoder {
  /** For each column, the cells that its codes stand for. */
  readonly cells: string[][];
  private readonly codes: Map<string, number>[];
  /** The code last found in each slot. Trying it first is quicker than a `Map`, which has to hash each new string. */
  private readonly guesses = new Int32Array(SLOTS);

  constructor(columns: number) {
    this.cells = Array.from({ length: columns }, () => []);
    this.codes = this.cells.map(() => new Map());
  }

  codeOf(column: number, cell: string): number {
    const known = this.cells[column];
    const slot = slotOf(column, cell);
    const guess = this.guesses[slot];
    if (guess < known.length && known[guess] === cell) return guess;
    let code = this.codes[column].get(cell);
    if (code === undefined) this.codes[column].set(cell, (code = known.push(cell) - 1));
    return (this.guesses[slot] = code);
  }
}
