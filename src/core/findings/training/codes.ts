// Whole numbers that may stand for categories. Counts start at 0 and codes at 1, so most counts pass unremarked.
import { list } from '../../format';
import { readAs } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { wordsOf } from '../../selection/names';
import type { NumberColumn } from '../../table/table';
import type { Evidence } from '../evidence';
import { namesOf, onHeaders } from '../marks';

const CODE_NAME = /(^| )(code|type|class|group|category|region|race|status|zip|postcode|id)$/;
const MOST_CODES = 9;
const MOST_NAMED_CODES = 50;
const PROBED = 1000;

function looksLikeCodes({ name, values, integers, minimum, maximum }: NumberColumn): boolean {
  if (!integers || minimum < 0 || maximum - minimum < 2) return false;
  const named = CODE_NAME.test(wordsOf(name));
  if (!named && (minimum !== 1 || maximum > MOST_CODES)) return false;
  const seen = new Set([minimum, maximum]);
  const step = Math.ceil(values.length / PROBED);
  for (let row = 0; row < values.length; row += step) if (!Number.isNaN(values[row])) seen.add(values[row]);
  return seen.size > 2 && seen.size <= Math.min(MOST_NAMED_CODES, values.length / 4);
}

export function integerCodes({ file: { table, inputs }, options: { numeric, derived } }: Evidence): Finding[] {
  const chosen = new Set([...numeric, ...derived.flatMap((feature) => ('column' in feature ? feature.column : []))]);
  const names = namesOf(
    inputs.filter((column) => column.kind === 'number' && !chosen.has(column.name) && looksLikeCodes(column)),
  );
  if (!names.length) return [];
  const message =
    names.length === 1
      ? `${names[0]} is used as a number, so every step has the same effect. If its values are codes, read it as a category.`
      : `${list(names)} are used as numbers, so every step has the same effect. If they are codes, read them as categories.`;
  return [
    {
      code: 'codes',
      severity: 'info',
      message,
      ...onHeaders(table, names),
      fixes: names.slice(0, 6).map((column) => readAs(column, 'category')),
    },
  ];
}
