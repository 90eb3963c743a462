// The threads start first, so that they load while the arguments and options are parsed.
import { Session } from '../engine/session';

const session = new Session(__dirname);

void import('./program').then(async ({ runProgram }) => {
  process.exitCode = await runProgram(session, process.argv);
  await session.dispose();
});
