// A file whose accents are marks after their letters (NFD), in all its rows or in some, is the same file.
import { expect, test } from 'vitest';
import { random } from '../../../src/core/math/random';
import { scoredBy } from '../../support/scoring';
import { field, tableFrom } from '../../support/simulated';
import { fitOn, trainOn } from '../../support/trained';

const next = random(2);
const pick = (...cells) => cells[Math.floor(next() * cells.length)];
const CLEAN = tableFrom(200, (row) => ({
  ville: pick('Évry', 'Évry', 'Évry', 'évry', 'évry', 'Metz', 'Eze', 'refusé'),
  âge: `${20 + (row % 37)} années`,
  jour: `${1 + (row % 28)} ${pick('févr.', 'août', 'déc.')} 2023`,
  note: `${pick('un délai long', 'rien de plus')} ${row}`,
  y: pick('élevé', 'faible', 'moyen'),
}));
const DECOMPOSED = CLEAN.normalize('NFD');
const MIXED = CLEAN.split('\n')
  .map((line, at) => (at % 2 ? line.replace(/^[^,]*|[^,]*$/g, (cell) => cell.normalize('NFD')) : line))
  .join('\n');
const OPTIONS = {
  missingCodes: [{ column: 'ville', codes: ['refusé'] }],
  computed: [{ name: 'lent', formula: 'contains(note, "délai")' }],
  where: 'length(ville) <= 4',
};

test.each([
  ['all', DECOMPOSED],
  ['some', MIXED],
])('decomposed accents in %s rows change no result', (_, text) => {
  const [clean, run] = [CLEAN, text].map((file) => trainOn(file, OPTIONS));
  expect(clean.model.target.classes).toEqual(['faible', 'moyen', 'élevé']);
  expect(field(clean.model, 'name').slice(1, 5)).toEqual(['ville=Metz', 'ville=Évry', 'âge', 'lent']);
  expect(run.model.terms).toEqual(clean.model.terms);
  expect(run.model.forward).toEqual(clean.model.forward);
  const messagesOf = ({ report }) => report.findings.map(({ message }) => message.normalize());
  expect(messagesOf(run)).toEqual(messagesOf(clean));
});

test('a model of either form scores both alike', () => {
  const scores = [CLEAN, DECOMPOSED].flatMap((training) => {
    const { model } = fitOn(training, { ...OPTIONS, exclude: ['âge'] });
    return [CLEAN, DECOMPOSED, MIXED].map((file) => [...scoredBy(model, file).scores]);
  });
  expect(scores[0].filter(Number.isFinite).length).toBeGreaterThan(300);
  for (const own of scores) expect(own).toEqual(scores[0]);
});

test('spellings that are kept apart are still in the order of their composed forms', () => {
  const { model } = fitOn(DECOMPOSED, { features: ['ville'], mergeSpellings: false });
  expect(model.recipe.inputs[0].levels.map((level) => level.normalize()).join()).toBe('Eze,Metz,refusé,Évry,évry');
});
