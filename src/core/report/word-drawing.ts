// A chart as a group of Word's own shapes. It prints sharply at any size, and its words take the reader's fonts.
import { FONT, LINE_HEIGHT, textWidth, type Label, type Path, type Scene } from '../charts/scene';
import type { Point } from '../charts/spec';
import { inkOf, type Tone } from '../charts/tones';
import { escaped } from './markup';

/** Drawings are measured in English Metric Units. */
const emu = (pixels: number) => Math.round(pixels * 9525);
/** Shares are in thousandths of a percent. */
const share = (fraction: number) => Math.round(fraction * 100_000);
const hexOf = (tone: Tone) => inkOf(tone).slice(1).toUpperCase();

const ALIGNMENTS = { start: ['left', 0], middle: ['center', 0.5], end: ['right', 1] } as const;

function frame([left, top]: Point, [width, height]: Point): string {
  return `<a:off x="${emu(left)}" y="${emu(top)}"/><a:ext cx="${emu(width)}" cy="${emu(height)}"/>`;
}

function paint(tone: Tone | undefined, opacity = 1): string {
  if (tone === undefined) return '<a:noFill/>';
  return `<a:solidFill><a:srgbClr val="${hexOf(tone)}"><a:alpha val="${share(opacity)}"/></a:srgbClr></a:solidFill>`;
}

function pathXml({ runs, closed, stroke, width = 1, dash = [], fill, opacity }: Path): string {
  const along = (side: number) => runs.flat().map((point) => point[side]);
  const [left, top] = [0, 1].map((side) => Math.min(...along(side)));
  const size: Point = [Math.max(...along(0), left + 1) - left, Math.max(...along(1), top + 1) - top];
  const steps = runs.map((run) => {
    const [first, ...others] = run.map(([x, y]) => `<a:pt x="${emu(x - left)}" y="${emu(y - top)}"/>`);
    const lines = others.map((point) => `<a:lnTo>${point}</a:lnTo>`).join('');
    return `<a:path w="${emu(size[0])}" h="${emu(size[1])}"${closed ? '' : ' fill="none"'}><a:moveTo>${first}</a:moveTo>${lines}${closed ? '<a:close/>' : ''}</a:path>`;
  });
  const dashes = dash
    .map((length, at) => (at % 2 ? ` sp="${share(length / width)}"/>` : `<a:ds d="${share(length / width)}"`))
    .join('');
  return [
    `<wps:cNvSpPr/><wps:spPr><a:xfrm>${frame([left, top], size)}</a:xfrm>`,
    `<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="0" t="0" r="r" b="b"/><a:pathLst>${steps.join('')}</a:pathLst></a:custGeom>`,
    paint(fill, opacity),
    `<a:ln w="${emu(width)}" cap="flat">${paint(stroke)}${dashes && `<a:custDash>${dashes}</a:custDash>`}<a:round/></a:ln>`,
    '</wps:spPr><wps:bodyPr/>',
  ].join('');
}

/** Its box has room to spare, as the text's width is a guess, but stays within the chart. */
function labelXml({ text, at: [x, y], anchor, tone = 'text', bold }: Label, scene: Scene): string {
  const [alignment, before] = ALIGNMENTS[anchor];
  const length = Math.min(
    1.25 * textWidth(text) + 12,
    before > 0 ? x / before : Infinity,
    before < 1 ? (scene.width - x) / (1 - before) : Infinity,
  );
  const box = frame([x - before * length, y - LINE_HEIGHT / 2], [length, LINE_HEIGHT]);
  const font = `<w:rFonts w:ascii="${FONT.family}" w:hAnsi="${FONT.family}" w:cs="${FONT.family}"/>`;
  // A font's size is in half points.
  const letters = `${font}${bold ? '<w:b/>' : ''}<w:color w:val="${hexOf(tone)}"/><w:sz w:val="${Math.floor(1.5 * FONT.size)}"/>`;
  return [
    `<wps:cNvSpPr txBox="1"/><wps:spPr><a:xfrm>${box}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln><a:noFill/></a:ln></wps:spPr>`,
    `<wps:txbx><w:txbxContent><w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="240" w:lineRule="auto"/><w:jc w:val="${alignment}"/><w:rPr>${letters}</w:rPr></w:pPr>`,
    `<w:r><w:rPr>${letters}</w:rPr><w:t xml:space="preserve">${escaped(text)}</w:t></w:r></w:p></w:txbxContent></wps:txbx>`,
    `<wps:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"><a:noAutofit/></wps:bodyPr>`,
  ].join('');
}

export const DRAWING_NAMESPACES = [
  'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"',
  'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"',
  'xmlns:wpg="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"',
  'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"',
].join(' ');

/** `nextId` gives a number that no other shape of the document has. */
export function drawingXml(scene: Scene, name: string, description: string, nextId: () => number): string {
  const { width, height } = scene;
  // The page under the shapes gives the group its size.
  const corners: Point[] = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const page: Path = { kind: 'path', runs: [corners], closed: true, fill: 'page' };
  const shapes = [page, ...scene.shapes]
    .filter((shape) => shape.kind === 'label' || shape.runs.length > 0)
    .map((shape) => {
      const id = nextId();
      return `<wps:wsp><wps:cNvPr id="${id}" name="Shape ${id}"/>${shape.kind === 'label' ? labelXml(shape, scene) : pathXml(shape)}</wps:wsp>`;
    });
  const size = `cx="${emu(width)}" cy="${emu(height)}"`;
  return [
    `<w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent ${size}/>`,
    `<wp:docPr id="${nextId()}" name="${name}" descr="${escaped(description)}"/>`,
    '<a:graphic><a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"><wpg:wgp><wpg:cNvGrpSpPr/>',
    `<wpg:grpSpPr><a:xfrm>${frame([0, 0], [width, height])}<a:chOff x="0" y="0"/><a:chExt ${size}/></a:xfrm></wpg:grpSpPr>`,
    ...shapes,
    '</wpg:wgp></a:graphicData></a:graphic></wp:inline></w:drawing>',
  ].join('');
}
