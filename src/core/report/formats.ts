// The kinds of file that a report is written as. This is all that is loaded until one is written.

export interface ReportFormat {
  id: 'html' | 'word' | 'markdown';
  title: string;
  /** Without their dots. The first is the one that is offered. */
  extensions: string[];
}

export const REPORT_FORMATS: ReportFormat[] = [
  { id: 'html', title: 'Report as a web page', extensions: ['html', 'htm'] },
  { id: 'word', title: 'Report as a Word document', extensions: ['docx'] },
  { id: 'markdown', title: 'Report as Markdown', extensions: ['md', 'markdown'] },
];

export const formatOfName = (name: string): ReportFormat | undefined =>
  REPORT_FORMATS.find(({ extensions }) => extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`)));

/** Every report has this comment among its first bytes, so that a later one may replace it. */
export const REPORT_MARK = '<!-- A report written by Logit Lab -->';
