// `npm test`: everything that can run on this system, from a fresh clone, the quickest first.
import { npm, prepare } from './project.mjs';

/** On Linux a program that is missing fails the tests, so that a pipeline never passes without them. */
const hasCodeServer =
  process.platform === 'linux' || (process.platform !== 'win32' && Boolean(process.env.CODE_SERVER));

prepare();
for (const script of ['lint', 'typecheck', 'test:unit', 'test:host']) npm('run', script);
if (hasCodeServer) npm('run', 'test:e2e');
else {
  const remedy = process.platform === 'win32' ? 'Run it in WSL' : 'Install that, and set CODE_SERVER to its path';
  console.log(`\nAll that ran has passed. Not run here: test:e2e, which drives code-server. ${remedy}.`);
}
