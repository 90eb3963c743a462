// The AUC's interval where rows are not independent cases (Obuchowski, 1997). A row's influence on the AUC is its share of
// its class's weight, times how far its own placement lies from the AUC. An event's placement is the share of the other rows
// below it, and another row's the share of the events above it. The variance is that of the groups' summed influences.
import { firstWhere } from '../math/bisect';
import { Z95 } from '../math/distributions';
import { dot, sum } from '../math/vector';
import type { Predictions } from './predictions';
import { areaUnderRoc, type Ranking } from './ranking';

/** Without groups, each row is one. */
export function clusteredAucInterval(
  ranking: Ranking,
  predictions: Predictions,
  groups: { codes: Int32Array; count: number } | null,
): [number, number] | null {
  const { truePositives, falsePositives, positives, negatives } = ranking;
  const { rows, labels, weights, scores } = predictions;
  const { auc } = areaUnderRoc(ranking);
  if (auc === null) return null;

  const influences = new Float64Array(groups?.count ?? rows.length);
  const present = new Uint8Array(influences.length);
  for (let i = 0; i < rows.length; i++) {
    const at = firstWhere(ranking.scores.length, (place) => ranking.scores[place] <= scores[i]);
    const others = labels[i] === 1 ? falsePositives : truePositives;
    const above = (others[at] + (at > 0 ? others[at - 1] : 0)) / 2;
    const influence =
      labels[i] === 1 ? (1 - above / negatives - auc) / positives : (above / positives - auc) / negatives;
    const group = groups ? groups.codes[rows[i]] : i;
    influences[group] += (weights ? weights[i] : 1) * influence;
    present[group] = 1;
  }
  const count = sum(present);
  if (count < 2) return null;
  const margin = Z95 * Math.sqrt((dot(influences, influences) * count) / (count - 1));
  return [Math.max(0, auc - margin), Math.min(1, auc + margin)];
}
