// The entry of dist/report.js, which the editor and the command line load only when a report is written.
import { indexModel } from '../explain/model-index';
import { question } from '../format';
import type { Model } from '../results/model';
import type { Subject } from './blocks';
import { contentOf } from './content';
import { REPORT_MARK, type ReportFormat } from './formats';
import { writeHtml } from './html';
import { leadingColumns, rankedGroups } from './listing';
import { writeMarkdown } from './markdown';
import { writeWord } from './word';

/** What to ask of the job `study`. */
export const columnsToStudy = (model: Model): string[] => leadingColumns(rankedGroups(indexModel(model)));

export function writeReport(format: ReportFormat['id'], subject: Subject): string | Uint8Array {
  const content = contentOf(subject);
  if (format === 'word') return writeWord(content);
  if (format === 'html') return writeHtml(content, question(subject.model.target));
  return `${REPORT_MARK}\n\n${writeMarkdown(content)}`;
}

/** For a terminal or a pipe: the report as Markdown, without its figures. */
export const writeSummary = (subject: Subject): string => writeMarkdown(contentOf(subject, { figures: false }));
