/** The kernels of assembly/bins.ts, which describes them. A parameter that is not a count or a step is a byte address. */
export interface BinKernels {
  sumByBin(bins: number, slopes: number, bends: number, rows: number, size: number, out: number): void;
  listRows(shares: number, slopes: number, bends: number, rows: number, list: number): number;
  sumListByBins(
    first: number,
    second: number,
    third: number,
    fourth: number,
    list: number,
    count: number,
    out: number,
    bytes: number,
  ): void;
  moveByBin(bins: number, changes: number, scores: number, slopes: number, bends: number, rows: number): void;
  sumByShare(shares: number, slopes: number, bends: number, rows: number, out: number): void;
  moveByShare(
    shares: number,
    step: number,
    shift: number,
    scores: number,
    slopes: number,
    bends: number,
    rows: number,
  ): void;
  narrowShares(shares: number, bins: number, table: number, size: number, rows: number): void;
}
