// A kernel in Spark. Written out in full, each centre repeats every column, and Spark runs out of memory compiling it.
// A lambda's argument names the row's point once, and Spark interprets a lambda's body instead of compiling it.
import type { Recipe } from '../results/recipe';
import { literal } from './sql-dialects';

export interface LambdaScope {
  squaredDistance: (parts: string[], centre: number[]) => string;
  /** Defines the points that `code` has measured distances from. */
  enclose(code: string): string;
}

export function lambdaScope({ inputs }: Recipe): LambdaScope {
  // The argument would hide a column of the same name.
  const taken = new Set(inputs.map(({ name }) => name.toLowerCase()));
  let name = 'points';
  while (taken.has(name)) name += '_';
  const points: string[] = [];
  return {
    squaredDistance(parts, centre) {
      const point = `ARRAY(${parts.join(', ')})`;
      if (!points.includes(point)) points.push(point);
      const pair = `${name}[${points.indexOf(point)}], ARRAY(${centre.map(literal).join(', ')})`;
      return `AGGREGATE(ZIP_WITH(${pair}, (a, b) -> (a - b) * (a - b)), 0e0, (a, b) -> a + b)`;
    },
    enclose: (code) =>
      points.length === 0 ? code : `TRANSFORM(ARRAY(ARRAY(${points.join(', ')})), ${name} -> ${code})[0]`,
  };
}
