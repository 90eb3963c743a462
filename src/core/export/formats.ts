import type { Model } from '../results/model';
import type { Report } from '../results/report';
import { writeCoefficients } from './coefficients';
import { writePySpark } from './scripts/pyspark';
import { writePython } from './scripts/python';
import { writeR } from './scripts/r';
import { writeSql } from './sql/write';
import { SPARK, STANDARD } from './sql/dialects';
import { writeTypeScript } from './typescript/write';

export interface ExportFormat {
  id: 'typescript' | 'sql' | 'spark-sql' | 'r' | 'python' | 'pyspark' | 'csv';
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
  { id: 'r', title: 'R script that repeats the fit', extension: 'r', write: writeR },
  { id: 'python', title: 'Python script that repeats the fit', extension: 'py', write: writePython },
  { id: 'pyspark', title: 'PySpark script that trains on larger data', extension: 'py', write: writePySpark },
  { id: 'csv', title: 'Coefficients as CSV', extension: 'csv', write: writeCoefficients },
];
