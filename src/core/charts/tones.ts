// How series are told apart: by colour, and for readers who see none also by dashes and markers.

/** A position among the series colours, or a colour with a fixed meaning. */
export type Tone = number | 'text' | 'muted' | 'grid' | 'up' | 'down' | 'page' | 'hover' | 'hover-border';

const DASHES = [[], [6, 3], [2, 3], [9, 3, 2, 3], [12, 4]];
const MARKERS = ['circle', 'triangle', 'rect', 'rectRot', 'crossRot'] as const;

/** On paper. The series' are those of Okabe and Ito, which colour-blind readers tell apart. */
const SERIES_INKS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const INKS = {
  text: '#111111',
  muted: '#555555',
  grid: '#e3e3e3',
  page: '#ffffff',
  down: SERIES_INKS[0],
  up: SERIES_INKS[1],
  hover: '#ffffff',
  'hover-border': '#555555',
};

export const SERIES_COLOURS = SERIES_INKS.length;
export const TONES = [...SERIES_INKS.keys(), ...Object.keys(INKS)] as Tone[];

export type Marker = (typeof MARKERS)[number];

export const inkOf = (tone: Tone) => (typeof tone === 'number' ? SERIES_INKS[tone % SERIES_COLOURS] : INKS[tone]);

/** Five dashes against six colours: thirty lines all differ, and neighbours differ in both. */
export const dashOf = (tone: Tone) => (typeof tone === 'number' ? DASHES[tone % DASHES.length] : [3, 3]);

export const markerOf = (tone: Tone): Marker => MARKERS[typeof tone === 'number' ? tone % MARKERS.length : 0];
