// What a check may look at. Check Columns has no fit, and perhaps no target, so each check first asks for what it needs.
import type { CollinearityStudy } from '../collinearity/study';
import type { Fit } from '../fit/fit';
import type { Checked, Outline } from '../fit/plan';
import type { Separation } from '../fit/separation/separation';
import type { Options } from '../options/options';
import type { Finding } from '../results/finding';
import type { Team } from '../team';

export interface Evidence {
  team: Team;
  options: Options;
  selection: Checked;
  outline: Outline;
  collinearity: CollinearityStudy;
  /** What separates the classes, also where a penalty makes that harmless. Null if nothing does, or without a target. */
  separation: Separation | null;
  fit?: Fit;
}

export type Check = (evidence: Evidence) => Finding[];
