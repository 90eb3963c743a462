// What the parser that is generated from grammar.peggy takes and gives.

/** Positions in a formula's text, from 0. `to` is the first that is not included. */
export interface Stretch {
  from: number;
  to: number;
}

/** A formula as it is written. An operator is a call too, named by its sign. */
export type Written = Stretch &
  (
    | { kind: 'number'; value: number }
    | { kind: 'text'; value: string }
    | { kind: 'name'; name: string; quoted: boolean }
    | { kind: 'call'; name: string; parts: Written[] }
  );

export function parse(
  text: string,
  options: { mostDepth: number; fail: (message: string, from: number, to: number) => never },
): Written;
