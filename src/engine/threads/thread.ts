// What each thread of a session runs. Its bundle is engine.js.
import { parentPort, workerData } from 'node:worker_threads';
import { soloTeam } from '../../core/team';
import { loadKernels } from '../kernels';
import { jobHandlers } from './leader';
import { toFailure, type JobRequest, type LeaderMessage, type ThreadData } from './messages';
import { pack } from './packing';
import { help, lead } from './shared-work';

const data = workerData as ThreadData;
const solo = soloTeam(loadKernels(data.folder), () => {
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
