import type { Model } from '../results/model';
import type { Report } from '../results/report';
import { writeCoefficients } from './coefficients';
import { writeSql } from './sql';
import { SPARK, STANDARD } from './sql-dialects';
import { writeTypeScript } from './typescript';

export interface ExportFormat {
  id: 'typescript' | 'sql' | 'spark-sql' | 'csv';
  title: string;
  /** Without its dot. */
  extension: string;
  /** Throws a `Refusal` that names whatever the format cannot express. */
  write(model: Model, report?: Report): string;
}

export const EXPORTS: ExportFormat[] = [
  { id: 'typescript', title: 'TypeScript function', extension: 'ts', write: writeTypeScript },
  { id: 'sql', title: 'SQL expression', extension: 'sql', write: (model) => writeSql(model, STANDARD) },
  { id: 'spark-sql', title: 'Spark SQL expression', extension: 'sql', write: (model) => writeSql(model, SPARK) },
  { id: 'csv', title: 'Coefficients as CSV', extension: 'csv', write: writeCoefficients },
];
