// A canvas cannot read CSS variables, so charts look them up, and again whenever the theme changes.
import { useEffect, useState } from 'preact/hooks';
import { FONT } from '../../src/core/charts/scene';
import { inkOf, SERIES_COLOURS, TONES, type Tone } from '../../src/core/charts/tones';

/** See styles/theme.css. */
export const variable = (tone: Tone) => (typeof tone === 'number' ? `--series-${tone % SERIES_COLOURS}` : `--${tone}`);

export function colour(tone: Tone, opacity = 1): string {
  const solid = getComputedStyle(document.body).getPropertyValue(variable(tone));
  return opacity === 1 ? solid : `color-mix(in srgb, ${solid} ${100 * opacity}%, transparent)`;
}

export const font = () => ({ family: getComputedStyle(document.body).fontFamily, size: 11 });

/** Draws with the colours and the font of paper. The page has its own again before it is next painted. */
export function inPrintColours<Drawn>(draw: () => Drawn): Drawn {
  const { style } = document.body;
  const properties = [
    ...TONES.map((tone) => [variable(tone), inkOf(tone)]),
    ['font-family', `${FONT.family}, sans-serif`],
  ];
  for (const [name, value] of properties) style.setProperty(name, value);
  try {
    return draw();
  } finally {
    for (const [name] of properties) style.removeProperty(name);
  }
}

/** A number that changes with the theme. VS Code sets the variables in the root element's style. */
export function useTheme(): number {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    const observer = new MutationObserver(() => setVersion((version) => version + 1));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => observer.disconnect();
  }, []);
  return version;
}
