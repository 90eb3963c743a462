import { soloTeam } from '../../src/core/team';
import { loadKernels } from '../../src/engine/kernels';

export const team = soloTeam(loadKernels('dist'));
