// Made-up tables, and what tests read from a run on them.
export const normalOf = (next) => () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());

/** A CSV text of the records that a function of the row number gives. */
export function tableFrom(rows, record) {
  const records = Array.from({ length: rows }, (_, row) => record(row));
  return [Object.keys(records[0]), ...records.map(Object.values)].map((cells) => `${cells.join()}\n`).join('');
}

export const field = ({ terms }, name) => terms.map((term) => term[name]);
export const findingsOf = ({ report }, code) => report.findings.filter((finding) => finding.code === code);
