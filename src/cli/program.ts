// The commands, and how each one ends: 0 done, 2 refused, 3 stopped by --fail-on, 1 a bug.
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { Refusal } from '../core/results/finding';
import { asMemoryRefusal } from '../engine/memory';
import type { Session } from '../engine/session';
import { addExport } from './export';
import { Failed } from './fail-on';
import { addPredict, addTest } from './predict';
import { printable, ReaderLeft, showProgress, warn, type Run } from './terminal';
import { addCheck, addImprove, addTrain } from './train';

/** As a shell reports a program that Ctrl+C ended. */
const INTERRUPTED = 130;

const COMMANDS = new Map<string, (program: Command, run: Run) => void | Promise<void>>([
  ['train', addTrain],
  ['improve', addImprove],
  ['predict', addPredict],
  ['check', addCheck],
  ['test', addTest],
  ['export', addExport],
]);

/** Leaves no line of progress behind. Unfinished files remove themselves on any exit. */
function interrupt(): never {
  showProgress(null);
  process.exit(INTERRUPTED);
}

export async function runProgram(session: Session, argv: string[]): Promise<number> {
  const run: Run = async (job, input) => {
    process.once('SIGINT', interrupt);
    try {
      return await session.run(job, input, { onProgress: showProgress });
    } finally {
      process.off('SIGINT', interrupt);
      showProgress(null);
    }
  };
  // A failed write is reported to the code that made it.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

  const program = new Command('logit-lab')
    .description('Logistic regression on a CSV file.')
    .version(version)
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  // Only the help needs the commands that were not asked for.
  const asked = COMMANDS.get(argv[2]);
  for (const add of asked ? [asked] : COMMANDS.values()) await add(program, run);
  try {
    await program.parseAsync(argv);
    return 0;
  } catch (thrown) {
    const error = asMemoryRefusal(thrown);
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (error instanceof ReaderLeft) return 0;
    if (error instanceof Failed) {
      warn([error.message]);
      return 3;
    }
    warn(
      error instanceof Refusal
        ? [printable(error.message)]
        : ['This is a bug in Logit Lab.', String((error as Error).stack)],
    );
    return error instanceof Refusal ? 2 : 1;
  }
}
