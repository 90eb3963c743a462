// `npm test`: everything, from a fresh clone, the quickest first.
import { npm, prepare } from './project.mjs';

prepare();
for (const script of ['lint', 'typecheck', 'test:unit', 'test:host', 'test:e2e']) npm('run', script);
