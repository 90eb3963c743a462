import type { Change } from '../options/options';

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Zero-based, in UTF-16 code units, as editors count. */
export interface TextRange {
  startLine: number;
  startCharacter: number;
  endLine: number;
  endCharacter: number;
}

/** A cell or a whole record of the file. */
export interface Place {
  /** The zero-based line on which the record starts. */
  line: number;
  /** The zero-based field within the record, or null for all of it. */
  field: number | null;
  /** What is wrong at this very place, where the finding's own message is about many. */
  message?: string;
  /** Filled in by the engine, which can read the file again. */
  range?: TextRange;
}

export type Fix = { title: string } & (
  { change: Change } | { action: 'chooseEncoding' | 'scoreBlankRows' | 'improve' }
);

/** Something that was guessed, dropped or changed, or that puts the result in doubt. */
export interface Finding {
  /** Each code has a section of docs/findings.md. */
  code: string;
  severity: Severity;
  /** Plain text that names the columns, levels and rows concerned. */
  message: string;
  columns: string[];
  /** Where to mark it: a capped list, empty for a finding about the whole file. */
  places: Place[];
  /** Other places that explain it, such as a collinear column's partners. Each has a message. */
  related?: Place[];
  fixes: Fix[];
  /** It holds only while the threshold is at its default. */
  untilThresholdMoves?: true;
  /** Where many of its kind are merged into one, the words before their columns' names. */
  more?: string;
  /** The findings that this one stands for in a list. The editor marks them in its place. */
  members?: Finding[];
}

/** Input that cannot be used. Its message is for the user and names the cause; any other error is a bug. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly fixes: Fix[] = [],
  ) {
    super(message);
  }
}

/** `fault` is a clause. */
export const damagedModel = (fault: string): Refusal => new Refusal(`The model file is damaged: ${fault}.`);

// Fixes that several findings and refusals offer.

export const USE_RIDGE: Fix = {
  title: 'Use a ridge (L2) penalty',
  change: { kind: 'set', options: { penalty: 'l2' } },
};

export const AUTOMATIC_SOLVER: Fix = {
  title: 'Choose the solver automatically',
  change: { kind: 'set', options: { solver: null } },
};
