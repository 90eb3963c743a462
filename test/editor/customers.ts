import { random } from '../../src/core/math/random';

/** A small table in which `tax` follows `spend` closely, so both are collinear, and `churn` is the target. */
export function customers({ rows = 400, seed = 1, plans = ['basic', 'plus', 'pro'] } = {}) {
  const next = random(seed);
  const lines = ['months,spend,tax,plan,churn'];
  for (let row = 0; row < rows; row++) {
    const [months, spend, plan] = [1 + Math.floor(next() * 60), 20 + next() * 80, Math.floor(next() * plans.length)];
    const logOdds = 0.2 - 0.06 * months + 0.025 * spend - 0.7 * plan;
    const churn = next() < 1 / (1 + Math.exp(-logOdds)) ? 'yes' : 'no';
    lines.push([months, spend.toFixed(2), (spend / 5 + next()).toFixed(2), plans[plan], churn].join(','));
  }
  return `${lines.join('\n')}\n`;
}
