// What stands around a Word document's text: its styles, its page, and the zip file of their parts (ECMA-376).
import { strToU8, zipSync } from 'fflate';
import { PAGE_WIDTH } from '../charts/scene';
import { REPORT_MARK } from './formats';
import { DRAWING_NAMESPACES } from './word-drawing';

/** Lengths in the text are in twentieths of a point. */
export const twips = (pixels: number) => Math.round(15 * pixels);

const A4 = { width: 11_906, height: 16_838 };
const MARGIN = (A4.width - twips(PAGE_WIDTH)) / 2;

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Each has its name in Word, its size in points, and the points before and after it. */
const STYLES = {
  Normal: { name: 'Normal', size: 11, before: 0, after: 8 },
  Title: { name: 'Title', size: 18, before: 0, after: 4, bold: true },
  Subtitle: { name: 'Subtitle', size: 11, before: 0, after: 8 },
  Heading1: { name: 'heading 1', size: 13, before: 18, after: 6, bold: true },
  Caption: { name: 'caption', size: 10, before: 10, after: 4 },
  TableText: { name: 'Table Text', size: 9, before: 1.5, after: 1.5 },
  TableNote: { name: 'Table Note', size: 8.5, before: 4, after: 12 },
};

export type Style = keyof typeof STYLES;

function stylesXml(): string {
  const styles = Object.entries(STYLES).map(([id, style]) => {
    const spacing = `<w:spacing w:before="${20 * style.before}" w:after="${20 * style.after}"/>`;
    return [
      `<w:style w:type="paragraph"${id === 'Normal' ? ' w:default="1"' : ''} w:styleId="${id}"><w:name w:val="${style.name}"/>`,
      `${id === 'Normal' ? '' : '<w:basedOn w:val="Normal"/>'}<w:qFormat/>`,
      `<w:pPr>${id === 'Heading1' ? `<w:keepNext/>${spacing}<w:outlineLvl w:val="0"/>` : spacing}</w:pPr>`,
      `<w:rPr>${'bold' in style ? '<w:b/>' : ''}<w:sz w:val="${2 * style.size}"/></w:rPr></w:style>`,
    ].join('');
  });
  const font = '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>';
  return `<w:styles ${WORD}><w:docDefaults><w:rPrDefault><w:rPr>${font}<w:lang w:val="en-GB"/></w:rPr></w:rPrDefault></w:docDefaults>${styles.join('')}</w:styles>`;
}

/** The parts that the document refers to, by their kinds. Without the setting, Word opens it as one of Word 2007. */
const partsBeside = () => ({
  styles: stylesXml(),
  settings: `<w:settings ${WORD}><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`,
  footer: `<w:ftr ${WORD}><w:p><w:pPr><w:pStyle w:val="TableText"/><w:jc w:val="center"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>`,
});

function relationsXml(relations: [kind: string, target: string][]): string {
  const each = relations.map(
    ([kind, target]) => `<Relationship Id="${kind}" Type="${RELATIONS}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

function typesXml(kinds: string[]): string {
  const typeOf = (part: string, kind: string) =>
    `<Override PartName="/word/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml"/>`;
  return [
    `${REPORT_MARK}<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    typeOf('document', 'document.main'),
    ...kinds.map((kind) => typeOf(kind, kind)),
    '</Types>',
  ].join('');
}

/** `body` is the document's paragraphs and tables. The same body always gives the same bytes. */
export function packDocument(body: string): Uint8Array {
  const margins = ['top', 'right', 'bottom', 'left'].map((side) => `w:${side}="${MARGIN}"`).join(' ');
  const page = `<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="${A4.width}" w:h="${A4.height}"/><w:pgMar ${margins} w:header="600" w:footer="600" w:gutter="0"/></w:sectPr>`;
  const beside = Object.entries(partsBeside());
  const bytes = (xml: string) => strToU8(XML + xml);
  return zipSync(
    {
      // It is not compressed, so that its mark can be read at the start of the file.
      '[Content_Types].xml': [bytes(typesXml(beside.map(([kind]) => kind))), { level: 0 }],
      '_rels/.rels': bytes(relationsXml([['officeDocument', 'word/document.xml']])),
      'word/document.xml': bytes(
        `<w:document ${WORD} xmlns:r="${RELATIONS}" ${DRAWING_NAMESPACES}><w:body>${body}${page}</w:body></w:document>`,
      ),
      'word/_rels/document.xml.rels': bytes(relationsXml(beside.map(([kind]) => [kind, `${kind}.xml`]))),
      ...Object.fromEntries(beside.map(([kind, xml]) => [`word/${kind}.xml`, bytes(xml)])),
    },
    { mtime: new Date(2000, 0) },
  );
}
