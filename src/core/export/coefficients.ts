// Every term of the coefficient table as CSV, in the model's order and the file's own units, with every digit.
import { termRecords } from '../explain/table-text';
import { eventOf } from '../family/response';
import type { Model } from '../results/model';
import { writeCsv, type Cell } from '../table/write';

const HEADER = ['class', 'term', 'reference', 'estimate', 'standard_error', 'p_value', 'lower_95', 'upper_95'];
const ODDS_HEADER = ['odds_ratio', 'odds_ratio_lower_95', 'odds_ratio_upper_95'];

export function writeCoefficients(model: Model): string {
  const event = eventOf(model.target);
  const rows = termRecords(model).map(({ term, reference, ratios }): Cell[] => {
    const { name, estimate, standardError, pValue, interval } = term;
    return [
      term.class ?? event,
      name,
      reference,
      estimate,
      standardError,
      pValue,
      ...(interval ?? [null, null]),
      ...ratios,
    ];
  });
  return writeCsv([[...HEADER, ...ODDS_HEADER], ...rows]);
}
