// Compiling the engine is a seventh of a whole run on a small table, so the build does it ahead.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const BUNDLE = 'engine.js';
/** Bytecode fits only the Node that made it, and V8's own check does not tell every two apart. */
const BYTECODE = `engine-${process.version}-${process.platform}-${process.arch}.bytecode`;

/** `folder` holds the build. */
export function compileEngine(folder: string): Script {
  const saved = join(folder, BYTECODE);
  const cachedData = existsSync(saved) ? readFileSync(saved) : undefined;
  return new Script(readFileSync(join(folder, BUNDLE), 'utf8'), { filename: BUNDLE, cachedData });
}

/** For the build, once it has removed any earlier bytecode: V8 knows a changed bundle only by its length. */
export function saveBytecode(folder: string): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // V8 would leave each function until its first call. The flag is put back, since bytecode is tied to the flags too.
  setFlagsFromString('--no-lazy');
  const script = compileEngine(folder);
  setFlagsFromString('--lazy');
  writeFileSync(join(folder, BYTECODE), script.createCachedData());
}
