import { realpathSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { Refusal } from '../core/results/finding';

/** A failure of the file system is the user's to mend, so it becomes a refusal. Any other error stays as it is. */
export function asRefusal(error: unknown, verb: 'read' | 'write', name: string): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  return new Refusal(`Cannot ${verb} ${name}: ${getSystemErrorMap().get(errno)?.[1] ?? code}.`);
}

export function withFile<Value>(verb: 'read' | 'write', name: string, use: () => Value): Value {
  try {
    return use();
  } catch (error) {
    throw asRefusal(error, verb, name);
  }
}

/** By what the paths lead to, so that a link or another spelling is no way around it. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) =>
    withFile('read', path, () => statSync(path, { bigint: true, throwIfNoEntry: false })),
  );
  if (!first || first.dev !== second?.dev || first.ino !== second.ino) return false;
  // Some network drives give every file the number 0.
  return first.ino !== 0n || realpathSync.native(a) === realpathSync.native(b);
}
