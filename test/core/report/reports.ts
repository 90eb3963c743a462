import { study } from '../../../src/core/analyses/study';
import { contentOf } from '../../../src/core/report/content';
import { columnsToStudy } from '../../../src/core/report/write';
import { team } from '../../support/team';
import { fixture, trainOn } from '../../support/trained';

export const COLUMNS = ['age', 'dose', 'arm', 'smoker'];

/** All that a report is made from. */
export const subjectOf = (trained) => ({
  ...trained.result,
  study: study(team, trained, columnsToStudy(trained.result.model)),
});

export const onData = (options = {}) =>
  subjectOf(trainOn(fixture('report/data.csv'), { features: COLUMNS, ...options }));

/** The first table or figure whose title has these words. */
export const titled = (subject, words) => contentOf(subject).find(({ title }) => title?.includes(words));

/** A table's rows as lists, with any detail after the first cell. */
export const rowsOf = ({ rows }) =>
  rows.map(({ cells: [first, ...others], detail }) => [detail ? `${first}, ${detail}` : first, ...others]);

export const methodsOf = (subject) => contentOf(subject).find(({ kind }) => kind === 'paragraph').text;
