// A formula once it is checked: a small tree in which every name is a column and every conversion is spelled out.
// evaluate.ts works it out, and each export prints it. One object may be a part of several others.
import type { Operation } from '../design/operations';

/** A date is its number of days since 1970, and a test is the number 0 or 1. */
export type ValueType = 'number' | 'date' | 'text';

/**
 * The first part of each is a text, and any others are constants, except in `same`. A missing text gives a missing
 * result. Letter case counts: where it should not, the checker has put in `lower`.
 */
export type TextOperation =
  /** Whether it is one of the constants. */
  | 'among'
  | 'same'
  | 'contains'
  | 'starts'
  | 'ends'
  /** Up to the first place of the constant, or all of the text if it has none. */
  | 'before'
  /** From the first place of the constant, or missing if it has none. */
  | 'after'
  | 'left'
  | 'right'
  | 'lower'
  | 'length'
  /** Of digits, with at most a sign and a point. */
  | 'number';

export type Formula = { type: ValueType } & (
  | { kind: 'number'; value: number }
  | { kind: 'text'; value: string }
  | { kind: 'missing' }
  /** One of the file's columns, or a computed one. */
  | { kind: 'column'; name: string }
  /** Of one of the file's columns of dates. */
  | { kind: 'hour'; name: string }
  /** The parts are numbers or dates, but `if`, `coalesce` and `isMissing` take texts too. */
  | { kind: 'operation'; operation: Operation; parts: Formula[] }
  /** A piece of text is given without the spaces at its ends, and is missing if nothing is left of it. */
  | { kind: 'onText'; operation: TextOperation; parts: Formula[] }
);

export const numberOf = (value: number, type: ValueType = 'number'): Formula => ({ kind: 'number', type, value });
export const textOf = (value: string): Formula => ({ kind: 'text', type: 'text', value });
export const missingOf = (type: ValueType): Formula => ({ kind: 'missing', type });

export function applied(operation: Operation, parts: Formula[], type: ValueType = 'number'): Formula {
  return { kind: 'operation', type, operation, parts };
}

export function onText(operation: TextOperation, ...parts: Formula[]): Formula {
  const givesText = ['before', 'after', 'left', 'right', 'lower'].includes(operation);
  return { kind: 'onText', type: givesText ? 'text' : 'number', operation, parts };
}

/** Joined in halves, so that a long list is not deep. */
export function anyOf(tests: Formula[]): Formula {
  const half = tests.length >> 1;
  return half === 0 ? tests[0] : applied('or', [anyOf(tests.slice(0, half)), anyOf(tests.slice(half))]);
}

/** Each part once, and after its own parts. */
export function partsInOrder(formula: Formula): Formula[] {
  const parts = new Set<Formula>();
  function visit(part: Formula): void {
    if (parts.has(part)) return;
    if ('parts' in part) part.parts.forEach(visit);
    parts.add(part);
  }
  visit(formula);
  return [...parts];
}

/** Makes something of each part, such as its code, from what was made of its own parts. */
export function fold<Made>(formula: Formula, make: (part: Formula, parts: Made[]) => Made): Made {
  const made = new Map<Formula, Made>();
  for (const part of partsInOrder(formula)) {
    made.set(part, make(part, 'parts' in part ? part.parts.map((own) => made.get(own)!) : []));
  }
  return made.get(formula)!;
}
