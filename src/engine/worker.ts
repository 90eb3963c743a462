// The entry of every thread that a session starts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { Kernels } from '../core/kernels/binding';
import { soloTeam } from '../core/team';
import { jobHandlers } from './threads/leader';
import { toFailure, type JobRequest, type LeaderMessage, type ThreadData } from './threads/messages';
import { pack } from './threads/packing';
import { help, lead } from './threads/shared-work';

const data = workerData as ThreadData;
const kernels = new Kernels(new WebAssembly.Module(readFileSync(join(data.folder, 'kernels.wasm'))));
const solo = soloTeam(kernels, () => {
  if (Atomics.load(data.cancelled, 0)) throw new Error('Cancelled');
});

if (data.role === 'helper') help(solo, data.port);
else {
  const post = (message: LeaderMessage) => parentPort!.postMessage(pack(message));
  let hired = false;
  const team = lead(solo, data.ports, () => {
    if (!hired) post({ kind: 'need-helpers' });
    hired = true;
  });
  const handlers = jobHandlers(team, (progress) => post({ kind: 'progress', progress }));
  parentPort!.on('messageerror', (error) => post({ kind: 'failed', failure: toFailure(error) }));
  parentPort!.on('message', ({ job, input }: JobRequest) => {
    try {
      post({ kind: 'done', output: handlers[job](input as never) });
    } catch (error) {
      post({ kind: 'failed', failure: toFailure(error) });
    }
  });
}
