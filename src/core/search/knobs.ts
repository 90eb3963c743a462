export const KNOBS = (globalThis as { KNOBS?: Record<string, number | undefined> }).KNOBS ?? {};
