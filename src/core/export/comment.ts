import { question } from '../format';
import type { Model } from '../results/model';

/**
 * The opening comment of exported code. No name can end its line, and so become code: a line break does that, and
 * Spark replaces ${name} before it parses.
 */
export function openingComment({ data, target, converged, options }: Model, marker: string, notes: string[]): string {
  const cautions = [
    ...(converged ? [] : ['The fit did not converge.']),
    ...(options.classWeights === 'balanced' ? ['Classes were balanced, so the probabilities are not calibrated.'] : []),
  ];
  return [`${question(target)}, by a Logit Lab model of ${data.name}.`, ...cautions, ...notes]
    .map((line) => `${marker} ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replaceAll('${', '$ {')}\n`)
    .join('');
}
