/** Seeded. With FUZZ=100 in the environment, a hundred times as many cases from a new seed. */
export const fuzzRuns = (count) =>
  process.env.FUZZ ? { numRuns: count * Number(process.env.FUZZ) } : { numRuns: count, seed: 1 };
