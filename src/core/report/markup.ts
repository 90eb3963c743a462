// Text and charts for the files that are made of tags: HTML, SVG and Word's XML.
import { FONT, pathData, type Scene, type Shape } from '../charts/scene';
import { inkOf } from '../charts/tones';

/** XML allows no control character or half of a pair, and a mark of direction would turn the text around it. */
const UNPRINTABLE = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => text.replace(UNPRINTABLE, '\ufffd');

/** Text that stays text, between tags or in an attribute's quotes. */
export const escaped = (text: string): string =>
  printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** From the middle of a line of text down to where its letters stand. */
const TO_BASELINE = 0.35 * FONT.size;

function shapeSvg(shape: Shape): string {
  if (shape.kind === 'label') {
    const { text, at, anchor, tone = 'text', bold } = shape;
    const style = `text-anchor="${anchor}" fill="${inkOf(tone)}"${bold ? ' font-weight="bold"' : ''}`;
    return `<text x="${at[0].toFixed(1)}" y="${(at[1] + TO_BASELINE).toFixed(1)}" ${style}>${escaped(text)}</text>`;
  }
  const { fill, opacity = 1, stroke, width, dash = [] } = shape;
  const inside = fill === undefined ? 'fill="none"' : `fill="${inkOf(fill)}" fill-opacity="${opacity}"`;
  const pen = stroke === undefined ? '' : ` stroke="${inkOf(stroke)}" stroke-width="${width}"`;
  return `<path d="${pathData(shape)}" ${inside}${pen}${dash.length > 0 ? ` stroke-dasharray="${dash.join(' ')}"` : ''}/>`;
}

/** `title` is for readers who do not see it. */
export function svgOf({ width, height, shapes }: Scene, title: string): string {
  const size = `width="${width}" height="${Math.ceil(height)}" viewBox="0 0 ${width} ${Math.ceil(height)}"`;
  const font = `font-family="${FONT.family}, Helvetica, sans-serif" font-size="${FONT.size}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font} stroke-linejoin="round" role="img" aria-label="${escaped(title)}">`,
    `<rect width="100%" height="100%" fill="${inkOf('page')}"/>`,
    ...shapes.map(shapeSvg),
    '</svg>',
  ].join('\n');
}
