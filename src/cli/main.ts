#!/usr/bin/env node
// The threads start first, and load while the rest of the command line does, which is a bundle of its own.
import { Session } from '../engine/session';

/** The command line has its process to itself, so its threads may take more than the editor's. */
const HEAP_MEGABYTES = 16_384;

const session = new Session(__dirname, undefined, HEAP_MEGABYTES);

void import('./program').then(async ({ runProgram }) => {
  process.exitCode = await runProgram(session, process.argv);
  await session.dispose();
});
