import type { Fix } from '../../src/core/results/finding';
import { change, command } from '../host';

export const applyFix = (fix: Fix) => ('change' in fix ? change(fix.change) : command(fix.action));
