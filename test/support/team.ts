import { readFileSync } from 'node:fs';
import { Kernels } from '../../src/core/kernels/binding';
import { soloTeam } from '../../src/core/team';

export const team = soloTeam(new Kernels(new WebAssembly.Module(readFileSync('dist/kernels.wasm'))));
