// Which findings are on the first screen, before the user asks for the rest.
import type { Finding } from '../../src/core/results/finding';

const MOST_SHOWN = 3;

/** Two collinear columns each have a finding that points at the other, and the second tells nothing new. */
const mirrors = ({ code, places: [place] }: Finding, earlier: Finding) =>
  code === earlier.code && earlier.related?.some(({ line, field }) => line === place?.line && field === place.field);

/** The worst finding, and the next ones while they are news and leave the coefficients on the first screen. */
export function shownFirst(findings: Finding[], wide: boolean): number {
  let characters = wide ? 640 : 300;
  const over = findings.findIndex(({ message, fixes }, at) => {
    characters -= message.length + fixes.map((fix) => fix.title).join('').length;
    return at > 0 && (characters < 0 || at === MOST_SHOWN || mirrors(findings[at], findings[at - 1]));
  });
  return over < 0 ? findings.length : over;
}
