// The benchmark's tables, written on first use into the user's cache folder.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(homedir(), '.cache', 'logit-lab-bench');

/** Ever more levels in one category, and ever more columns. */
export const SWEEP = Object.fromEntries([
  ...[10, 100, 500, 1900, 10_000, 100_000].map((count) => [
    `levels-${count}`,
    { rows: Math.max(50_000, 4 * count), numbers: 8, levels: [count] },
  ]),
  ...[10, 100, 500, 1000, 1900, 5000].map((numbers) => [`columns-${numbers}`, { rows: 5000, numbers }]),
]);

// Numbers are AR(1)-correlated on unequal scales; category frequencies are skewed.
const SHAPES = {
  ...SWEEP,
  small: { rows: 5_000, numbers: 8, levels: [2, 3, 5, 8] },
  tall: { rows: 1_000_000, numbers: 20 },
  wide: { rows: 100_000, numbers: 200 },
  mixed: { rows: 500_000, numbers: 8, levels: [2, 2, 3, 5, 7, 9, 12, 16, 24, 40, 60, 120] },
  classes: { rows: 200_000, numbers: 30, classes: 5 },
  path: { rows: 20_000, numbers: 200, active: 0.1 },
  clicks: { rows: 1_000_000, numbers: 2, levels: [50_000, 30_000, 10_000, 5000, 3000, 1000, 600, 250, 100, 50] },
  medium: { rows: 100_000, numbers: 12, levels: [3, 6, 20] },
  genes: { rows: 200, numbers: 20_000, active: 0.001 },
  huge: { rows: 10_000_000, numbers: 20 },
};

const range = (n, make) => Array.from({ length: n }, (_, i) => make(i));

function generator(seed) {
  let state = seed * 2654435761;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let t = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    t = Math.imul(t ^ (t >>> 15), 0x735a2d97);
    return (((t ^ (t >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
}

function write(path, uniform, { rows, numbers, levels = [], classes = 2, active = 1 }) {
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const spread = 2 / Math.sqrt(numbers * active + levels.length);
  const scales = range(numbers, () => 10 ** Math.floor(uniform() * 4 - 1));
  const effects = range(classes - 1, () => ({
    slopes: range(numbers, () => (uniform() < active ? normal() * spread : 0)),
    shifts: levels.map((count) => range(count, () => normal() * spread)),
  }));
  const file = openSync(path, 'w');
  let lines = [[...range(numbers, (j) => `x${j}`), ...levels.map((_, j) => `c${j}`), 'y'].join()];
  for (let i = 0; i < rows; i++) {
    let previous = normal();
    const x = range(numbers, () => (previous = 0.7 * previous + Math.sqrt(0.51) * normal()));
    const codes = levels.map((count) => Math.floor(count * uniform() ** 2));
    const odds = [
      1,
      ...effects.map(({ slopes, shifts }) =>
        Math.exp(x.reduce((z, v, j) => z + v * slopes[j], -0.7) + codes.reduce((z, c, j) => z + shifts[j][c], 0)),
      ),
    ];
    let draw = uniform() * odds.reduce((a, b) => a + b);
    const y = Math.max(
      0,
      odds.findIndex((o) => (draw -= o) <= 0),
    );
    const cells = x.map((v, j) => ((v + 3) * scales[j]).toFixed(3));
    lines.push([...cells, ...codes.map((c) => `level_${c}`), classes > 2 ? `class_${y}` : y].join());
    if (lines.length === 10_000) {
      writeSync(file, `${lines.join('\n')}\n`);
      lines = [];
    }
  }
  if (lines.length) writeSync(file, `${lines.join('\n')}\n`);
  closeSync(file);
}

/** The path of a workload's CSV. */
export function workload(name, seed) {
  const folder = join(CACHE, `seed-${seed}`);
  const path = join(folder, `${name}.csv`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    write(`${path}.part`, generator(seed), SHAPES[name]);
    renameSync(`${path}.part`, path);
  }
  return path;
}
