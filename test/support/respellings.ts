// Models of one column, with cells of a new file and the training file's way of writing each of them.
import { random } from '../../src/core/math/random';
import { fitOn } from './trained';

const span = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** `needsColumn` says that one cell alone does not show how it is to be read. */
export const RESPELLINGS = {
  'codes among numbers': {
    cells: [...span(20, 40), -99, '.a'],
    pairs: { '-99': '', '-99.0': '', '.A': '', "'30'": '30' },
  },
  'codes that are filled': {
    cells: [...span(20, 40), 999],
    options: { missing: 'fill' },
    pairs: { 999: '', '999.0': '' },
  },
  'a fill value, rounded otherwise': {
    cells: [...span(20, 40), '-3.4028235e38'],
    options: { missing: 'fill' },
    pairs: { '-3.4028235e38': '', '-3.40E+38': '', '-3.40282346638529e+38': '', '-3.4028234663852886e+38': '' },
  },
  'a fill value in single precision': {
    cells: [...span(20, 40), '1e20'],
    options: { missing: 'fill' },
    pairs: { '1E+20': '', '1.0000000200408773e+20': '' },
  },
  'the largest number as a fill value': {
    cells: [...span(20, 40), '1.797693e+308', '1.79769313486232E+308'],
    options: { missing: 'fill' },
    pairs: { '1.797693e+308': '', '1.7976931348623157e+308': '', '1.79769313486232e+308': '' },
  },
  'codes among labels': {
    cells: ['red', 'blue', '.', '-99'],
    options: { missing: 'fill' },
    pairs: { '.': '', '-99': '', "'red'": 'red' },
  },
  'codes among numbered levels': {
    cells: [1, 2, 3, 8],
    options: { missing: 'fill', categorical: ['x'], missingCodes: [{ column: 'x', codes: ['8'] }] },
    pairs: { 8: '', '8.0': '', "'2'": '2' },
  },
  'digits for booleans': { cells: ['True', 'False'], pairs: { 1: 'True', 0: 'False', y: 'True', NO: 'False' } },
  'words for digits': { cells: [0, 1], options: { missing: 'fill' }, pairs: { yes: '1', FALSE: '0', Y: '1' } },
  'words for numbered levels': { cells: [0, 1], options: { categorical: ['x'] }, pairs: { Yes: '1', n: '0' } },
  'answers beside a third': { cells: ['yes', 'no', 'unsure'], pairs: { Y: 'yes', 0: 'no' } },
  'decomposed accents': {
    cells: ['Łódź', 'Évry', 'Йошкар', 'refusé'],
    options: { missing: 'fill', missingCodes: [{ column: 'x', codes: ['refusé'] }] },
    pairs: Object.fromEntries(['Łódź', 'Évry', 'Йошкар', 'refusé'].map((cell) => [cell.normalize('NFD'), cell])),
  },
  'composed accents': {
    cells: ['Łódź', 'Évry'].map((cell) => cell.normalize('NFD')),
    pairs: { Łódź: 'Łódź'.normalize('NFD') },
  },
  'typeset apostrophes and dashes': {
    cells: ["Don't know", '18-24', 'Yes'],
    pairs: { 'Don’t know': "Don't know", '18–24': '18-24' },
  },
  'plain apostrophes and dashes': {
    cells: ['Don’t know', '18–24', 'Yes'],
    pairs: { "Don't know": 'Don’t know', 'DON’T KNOW': 'Don’t know', '18-24': '18–24' },
  },
  'lost zeros': { cells: ['001', '020', '300'], pairs: { 1: '001', '20.0': '020', '0300': '300' } },
  'a unit': {
    cells: span(1, 9).map((n) => `${n} kg`),
    options: { missing: 'fill' },
    pairs: { 4: '4 kg', '2.5kg': '2.5 kg', '3 KG': '3 kg' },
  },
  'a minus at the end': {
    cells: span(1, 20).flatMap((n) => [`${n}.5`, `${n}.5-`]),
    pairs: { '3-': '-3', '2.25-': '-2.25', '="4-"': '-4', '-3-': 'word', '3--': 'word' },
  },
  'numbers kept as text for Excel': {
    cells: span(-5, 20),
    pairs: { '="7"': '7', '="-2.5"': '-2.5', '\'="7"': '7', '=""': '' },
  },
  'labels with invisible characters': { cells: ['red', 'blue'], pairs: { 'red\u200b': 'red', '\u200eblue': 'blue' } },
  'labels kept as text for Excel': { cells: ['red', 'blue'], pairs: { '="red"': 'red', '\'="blue"': 'blue' } },
  'percentages for fractions': {
    cells: span(0, 16).map((n) => n / 20),
    pairs: { '45.5%': '0.455', '7 %': '0.07', 0.3: '0.3' },
  },
  'fractions for percentages': {
    cells: span(0, 16).map((n) => `${5 * n}%`),
    pairs: { 0.455: '45.5%', 0.07: '7%', 0: '0%' },
    needsColumn: true,
  },
  'bare percentages': { cells: span(0, 16).map((n) => `${5 * n}%`), pairs: { 45.5: '45.5%', 7: '7%' } },
  'a box': { cells: ['Radio', ''], pairs: { '': '(blank)', radio: 'Radio' } },
  'a box of ones': { cells: [1, ''], pairs: { '': '0', TRUE: '1' } },
};

export function respelledCase(name) {
  const { cells, options, pairs } = RESPELLINGS[name];
  const next = random(3);
  const rows = span(0, 199).map((row) => `${cells[row % cells.length]},${next() < 0.4 ? 1 : 0}\n`);
  const { model } = fitOn(`x,y\n${rows.join('')}`, { target: 'y', ...options });
  const fileOf = (written) => `x,other\n${written.map((cell) => `${cell},k\n`).join('')}`;
  return { model, fileOf, respelled: Object.keys(pairs), plain: Object.values(pairs) };
}
