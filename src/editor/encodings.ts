import * as vscode from 'vscode';
import { answer } from './messages';

/** VS Code's id, the WHATWG name, and what it is used for. VS Code's other encodings have no WHATWG decoder. */
const ENCODINGS = [
  ['utf8', 'utf-8', 'Unicode'],
  ['windows1252', 'windows-1252', 'Western, as Excel saves on Windows'],
  ['iso885915', 'iso-8859-15', 'Western'],
  ['macroman', 'macintosh', 'Western, Mac Roman'],
  ['utf16le', 'utf-16le', 'Unicode'],
  ['utf16be', 'utf-16be', 'Unicode'],
  ['gbk', 'gbk', 'Simplified Chinese'],
  ['gb18030', 'gb18030', 'Simplified Chinese'],
  ['cp950', 'big5', 'Traditional Chinese'],
  ['shiftjis', 'shift_jis', 'Japanese'],
  ['eucjp', 'euc-jp', 'Japanese'],
  ['euckr', 'euc-kr', 'Korean'],
  ['windows1250', 'windows-1250', 'Central European'],
  ['iso88592', 'iso-8859-2', 'Central European'],
  ['windows1251', 'windows-1251', 'Cyrillic'],
  ['cp866', 'ibm866', 'Cyrillic'],
  ['iso88595', 'iso-8859-5', 'Cyrillic'],
  ['koi8r', 'koi8-r', 'Cyrillic'],
  ['koi8u', 'koi8-u', 'Cyrillic'],
  ['windows1253', 'windows-1253', 'Greek'],
  ['iso88597', 'iso-8859-7', 'Greek'],
  ['windows1254', 'windows-1254', 'Turkish'],
  ['windows1255', 'windows-1255', 'Hebrew'],
  ['iso88598', 'iso-8859-8', 'Hebrew'],
  ['windows1256', 'windows-1256', 'Arabic'],
  ['iso88596', 'iso-8859-6', 'Arabic'],
  ['windows1257', 'windows-1257', 'Baltic'],
  ['iso88594', 'iso-8859-4', 'Baltic'],
  ['iso885913', 'iso-8859-13', 'Baltic'],
  ['windows1258', 'windows-1258', 'Vietnamese'],
  ['windows874', 'windows-874', 'Thai'],
  ['iso88593', 'iso-8859-3', 'South European'],
  ['iso885910', 'iso-8859-10', 'Nordic'],
  ['iso885914', 'iso-8859-14', 'Celtic'],
];

/** Ids that WHATWG takes as another name for one of the above. */
const ALIASES = new Map([
  ['utf8bom', 'utf8'],
  ['iso88591', 'windows1252'],
  ['iso88599', 'windows1254'],
  ['iso885911', 'windows874'],
  ['gb2312', 'gbk'],
  ['big5hkscs', 'cp950'],
]);

/** Undefined for an encoding that only the editor can decode, such as cp437. */
export function whatwgName(editorId: string): string | undefined {
  const wanted = ALIASES.get(editorId) ?? editorId;
  return ENCODINGS.find(([id]) => id === wanted)?.[1];
}

/** Gives VS Code's id. */
export async function askEncoding(): Promise<string> {
  const items = ENCODINGS.map(([id, label, description]) => ({ id, label, description }));
  const options = { title: 'Which encoding was the file saved in?', matchOnDescription: true };
  return (await answer(vscode.window.showQuickPick(items, options))).id;
}
