// Limits that the host keeps and the page knows. They are apart from protocol.ts, so that the page needs no zod.

export const MOST_COMPARED = 6;

/** Pinned and named runs are kept beside these. */
export const RUNS_KEPT = 50;

/** For so long, a deleted run can be brought back. */
export const DAYS_TO_UNDELETE = 7;

/** Of each category. One that has as many is typed in the what-if form, and not picked. */
export const LEVELS_SENT = 200;

/** The least and greatest unit that an odds ratio can be given for. */
export const UNIT_RANGE = [1e-100, 1e100] as const;

/** A saved chart has so many pixels each way for one of the screen's, which makes 384 to the inch. */
export const PICTURE_SCALE = 4;
