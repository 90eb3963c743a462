// A chart as a picture for print: on white, at a high resolution, and with its title and legend.
import {
  FONT,
  fitted,
  label,
  legend,
  LINE_HEIGHT,
  PAGE_WIDTH,
  pathData,
  shifted,
  type Scene,
  type Shape,
} from '../../src/core/charts/scene';
import type { Spec } from '../../src/core/charts/spec';
import { inkOf } from '../../src/core/charts/tones';
import { PICTURE_SCALE } from '../../src/panel-limits';
import { send } from '../host';
import { chartOn } from './canvas';
import { drawing } from './drawing';
import { inPrintColours } from './theme';

const MARGIN = 10;
const PLOT_HEIGHT = 360;
const TITLE_HEIGHT = 1.5 * LINE_HEIGHT;

function paint(pen: CanvasRenderingContext2D, shape: Shape): void {
  pen.save();
  if (shape.kind === 'label') {
    const { text, at, anchor, tone = 'text', bold } = shape;
    const font = `${bold ? 'bold ' : ''}${FONT.size}px ${FONT.family}, sans-serif`;
    Object.assign(pen, {
      font,
      fillStyle: inkOf(tone),
      textBaseline: 'middle',
      textAlign: anchor === 'middle' ? 'center' : anchor,
    });
    pen.fillText(text, ...at);
  } else {
    const { fill, opacity = 1, stroke, width, dash = [] } = shape;
    const path = new Path2D(pathData(shape));
    pen.setLineDash(dash);
    if (fill !== undefined) Object.assign(pen, { fillStyle: inkOf(fill), globalAlpha: opacity }).fill(path);
    if (stroke !== undefined)
      Object.assign(pen, { strokeStyle: inkOf(stroke), lineWidth: width, globalAlpha: 1 }).stroke(path);
  }
  pen.restore();
}

/** The host asks where to save it. `plot` goes at the top of the scene. */
export function savePicture(title: string, { width, height, shapes }: Scene, plot?: HTMLCanvasElement): void {
  const canvas = document.createElement('canvas');
  canvas.width = PICTURE_SCALE * (width + 2 * MARGIN);
  canvas.height = PICTURE_SCALE * (height + TITLE_HEIGHT + 2 * MARGIN);
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = inkOf('page');
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(PICTURE_SCALE, PICTURE_SCALE);
  pen.translate(MARGIN, MARGIN + TITLE_HEIGHT);
  paint(pen, label(fitted(title, 0.9 * width), [0, LINE_HEIGHT / 2 - TITLE_HEIGHT], 'start', { bold: true }));
  if (plot) pen.drawImage(plot, 0, 0, width, PLOT_HEIGHT);
  for (const shape of shapes) paint(pen, shape);
  send({ kind: 'picture', picture: { title, png: canvas.toDataURL().split(',')[1] } });
}

export function savePlot(title: string, spec: Spec): void {
  const plot = Object.assign(document.createElement('canvas'), { width: PAGE_WIDTH, height: PLOT_HEIGHT });
  const chart = inPrintColours(() => {
    const drawn = drawing(spec);
    const options = { ...drawn.options, responsive: false, devicePixelRatio: PICTURE_SCALE, events: [] };
    return chartOn(plot, () => ({ ...drawn, options }));
  });
  const keys = legend(spec.series, PAGE_WIDTH);
  const top = PLOT_HEIGHT + MARGIN / 2;
  savePicture(title, { width: PAGE_WIDTH, height: top + keys.height, shapes: shifted(keys.shapes, 0, top) }, plot);
  chart.destroy();
}
