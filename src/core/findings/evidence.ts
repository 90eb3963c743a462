// What a check may look at. Check Columns has no fit, and perhaps no target, so each check first asks for what it needs.
import type { CollinearityStudy } from '../collinearity/study';
import type { Fit } from '../fit/fit';
import type { Checked, Outline } from '../fit/plan';
import type { Separation } from '../fit/separation/separation';
import type { NoProfiles } from '../inference/profiled-terms';
import type { Predictions } from '../metrics/predictions';
import type { Options } from '../options/options';
import type { Finding } from '../results/finding';
import type { Model } from '../results/model';
import type { Selection } from '../selection/selection';
import type { Time } from '../selection/time';
import type { Table } from '../table/table';
import type { Team } from '../team';

export interface Evidence {
  team: Team;
  options: Options;
  /** What is modelled. */
  selection: Checked;
  /** The same but for events among trials, where these are the file's own rows. A check that counts or marks rows reads it. */
  file: Checked;
  time: Time | null;
  outline: Outline;
  collinearity: CollinearityStudy;
  /** What separates the classes, also where a penalty makes that harmless. Null if nothing does, or without a target. */
  separation: Separation | null;
  fit?: Fit;
}

export type Check = (evidence: Evidence) => Finding[];

/** What the last checks may look at. */
export interface Outcome {
  model: Model;
  table: Table;
  selection: Selection;
  /** As the folds' fits gave them, before any shift to a population. */
  heldOut: Predictions | null;
  /** Why the later rows could not be judged, though there is a time. */
  noForward: string | null;
  noProfiles: NoProfiles | null;
}
