// A team over threads. The leader announces a task, and then every thread, the leader too, claims parts from a shared
// counter. So a helper that is slow to start delays nothing, and the core never sees a promise.
import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { sharedIntegers } from '../../core/math/shared';
import type { Task, Team } from '../../core/team';
import { TASKS } from '../tasks';
import { fromFailure, toFailure, type Failure } from './messages';

interface Announcement {
  name: string;
  input: unknown;
  parts: number;
  counters: Int32Array;
}

type Outcome = { part: number; output?: unknown; failure?: Failure };

/** Positions in `counters`: the next part to claim, the outcomes that helpers have posted, and whether one failed. */
const [NEXT, POSTED, FAILED] = [0, 1, 2];

const tasks = new Map(TASKS.map((task) => [task.name, task]));

function work(solo: Team, { name, input, parts, counters }: Announcement, report: (outcome: Outcome) => void): void {
  for (;;) {
    // Read before the claim, so that no part before the first to fail is ever skipped.
    const skip = Atomics.load(counters, FAILED);
    const part = Atomics.add(counters, NEXT, 1);
    if (part >= parts) return;
    try {
      solo.checkpoint();
      report({ part, output: skip ? undefined : tasks.get(name)!.run(solo, input, part) });
    } catch (error) {
      Atomics.store(counters, FAILED, 1);
      report({ part, failure: toFailure(error) });
    }
  }
}

export function help(solo: Team, port: MessagePort): void {
  port.on('message', (announcement: Announcement) =>
    work(solo, announcement, (outcome) => {
      port.postMessage(outcome);
      Atomics.add(announcement.counters, POSTED, 1);
      Atomics.notify(announcement.counters, POSTED);
    }),
  );
}

/** `hire` is called whenever helpers are wanted. If one dies, whoever started it must end the leader too. */
export function lead(solo: Team, ports: MessagePort[], hire: () => void): Team {
  return {
    ...solo,
    map<Input, Output>(task: Task<Input, Output>, input: Input, parts: number): Output[] {
      if (!tasks.has(task.name)) throw new Error(`The task "${task.name}" is not in the engine's list.`);
      const helpers = ports.slice(0, Math.max(0, parts - 1));
      if (!helpers.length) return solo.map(task, input, parts);
      hire();
      const announcement = { name: task.name, input, parts, counters: sharedIntegers(3) };
      for (const port of helpers) port.postMessage(announcement);

      const outcomes: Outcome[] = [];
      work(solo, announcement, (outcome) => outcomes.push(outcome));
      while (outcomes.length < parts) {
        const posted = Atomics.load(announcement.counters, POSTED);
        for (const port of helpers) {
          for (let mail; (mail = receiveMessageOnPort(port));) outcomes.push(mail.message as Outcome);
        }
        if (outcomes.length < parts) Atomics.wait(announcement.counters, POSTED, posted);
      }
      return outcomes
        .sort((a, b) => a.part - b.part)
        .map(({ output, failure }) => {
          if (failure) throw fromFailure(failure);
          return output as Output;
        });
    },
  };
}
