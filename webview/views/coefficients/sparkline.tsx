import type { Contrast, Curve } from '../../../src/core/explain/descriptions';
import { variable } from '../../charts/theme';

const [WIDTH, HEIGHT, MARGIN] = [84, 28, 3];

/** A small picture of a curve's log-odds, with its band, and a level line at the column's typical value. */
export function Sparkline({ curve: { values, lines }, label }: { curve: Curve; label: string }) {
  const estimates = lines.flat().map(({ estimate }) => estimate);
  const [low, high] = [Math.min(0, ...estimates), Math.max(0, ...estimates)];
  const x = (at: number) => (WIDTH * (values[at] - values[0])) / (values.at(-1)! - values[0]);
  const y = (logOdds: number) => MARGIN + (HEIGHT - 2 * MARGIN) * (high > low ? (high - logOdds) / (high - low) : 0.5);
  const points = (line: Contrast[], read: (point: Contrast) => number) =>
    line.map((point, at) => `${x(at).toFixed(1)},${y(read(point)).toFixed(1)}`);
  const [first] = lines;
  const band = (end: 0 | 1) => points(first, ({ interval }) => interval![end]);
  return (
    <svg class="sparkline" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {lines.length === 1 && first[0].interval && (
        <polygon points={[...band(0), ...band(1).reverse()].join(' ')} fill="currentColor" opacity={0.14} />
      )}
      <path d={`M0 ${y(0)}h${WIDTH}`} stroke="currentColor" stroke-dasharray="1 2" opacity={0.6} />
      {lines.map((line, at) => (
        <polyline
          key={at}
          points={points(line, ({ estimate }) => estimate).join(' ')}
          style={{ stroke: lines.length > 1 ? `var(${variable(at + 1)})` : 'currentColor' }}
          stroke-width={1.5}
        />
      ))}
    </svg>
  );
}
