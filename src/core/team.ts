import type { Kernels } from './kernels/binding';

/** Work in numbered parts. Its input and output cross threads, so both are plain data; large arrays are shared. */
export interface Task<Input, Output> {
  name: string;
  run(team: Team, input: Input, part: number): Output;
}

/** The threads that the core may use. The engine supplies them. */
export interface Team {
  /** This thread's own. */
  kernels: Kernels;
  /** Runs every part, on any thread, and returns the outputs in order. Within a part, the team is one thread. */
  map<Input, Output>(task: Task<Input, Output>, input: Input, parts: number): Output[];
  /** Throws if the job was cancelled. Every long loop calls it. */
  checkpoint(): void;
}

export function soloTeam(kernels: Kernels, checkpoint: () => void = () => {}): Team {
  const team: Team = {
    kernels,
    checkpoint,
    map: (task, input, parts) =>
      Array.from({ length: parts }, (_, part) => {
        checkpoint();
        return task.run(team, input, part);
      }),
  };
  return team;
}
