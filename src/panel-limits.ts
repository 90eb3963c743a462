// Limits that the host keeps and the page knows. They are apart from protocol.ts, so that the page needs no zod.

export const MOST_COMPARED = 6;

/** Pinned runs are kept beside these. */
export const RUNS_KEPT = 50;

/** Of each category. One that has as many is typed in the what-if form, and not picked. */
export const LEVELS_SENT = 200;
