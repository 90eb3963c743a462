// The flag --fail-on, by which findings stop a pipeline.
import { Option, type Command } from 'commander';
import { counted, list } from '../core/format';
import { SEVERITIES, type Finding, type Severity } from '../core/results/finding';
import { ReaderLeft } from './terminal';

export interface FailOnFlag {
  failOn?: Severity;
}

/** The command did all of its work, and found what --fail-on was to stop at. */
export class Failed extends Error {}

export const addFailOn = (command: Command): Command =>
  command.addOption(
    new Option('--fail-on <severity>', 'end with status 3 if a finding is this severe, or worse').choices(
      SEVERITIES.toReversed(),
    ),
  );

/** Waits for the command's last `output`. A reader that leaves early, as `head` does, does not turn a failure into a pass. */
export async function endBy({ failOn }: FailOnFlag, findings: Finding[], output: Promise<void>): Promise<void> {
  const failing = failOn ? SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1) : [];
  const codes = findings.filter(({ severity }) => failing.includes(severity)).map(({ code }) => code);
  await output.catch((error: unknown) => {
    if (!(error instanceof ReaderLeft)) throw error;
  });
  if (codes.length === 0) return;
  throw new Failed(
    `--fail-on ${failOn} is met by ${counted(codes.length, 'finding')}: ${list([...new Set(codes)], 10)}.`,
  );
}
