// The ways in which people and programs write yes and no.
import { labelKey } from './labels';

/** Each entry has the words for yes, a slash, and the words for no. */
export const YES_NO = [
  'yes y true t/no n false f',
  'ja j wahr w waar sant sand sann/nein nee nej nei n falsch f onwaar falskt falsk usann',
  'oui o vrai v/non n faux f',
  'sí sim s verdadero verdadeiro vero cert v/no não n falso fals f',
  'kyllä tosi/ei epätosi',
  'jah tõene/ei väär',
  'tak t prawda/nie n fałsz',
  'ano da pravda adevărat/ne nie nu nepravda fals',
  'igen igaz/nem hamis',
  'jā taip/nē',
  'evet e doğru/hayır h yanlış',
  'ya benar/tidak salah',
  'có đúng/không sai',
  'да д так истина істина иә/нет н не ні ложь хибність жоқ',
  'ναι αληθές/όχι ψευδές',
  'כן/לא',
  'نعم بله/لا خیر',
  'हाँ हां/नहीं',
  'ใช่ จริง/ไม่ใช่ ไม่ เท็จ',
  '是 有 真 对 對/否 不是 无 無 没有 沒有 假 错 錯',
  'はい あり 有り/いいえ なし 無し',
  '예 네 참 유 있음/아니요 아니오 거짓 무 없음',
];

const SIDES = [...YES_NO, '1 1.0/0 0.0'].map((entry) => entry.split('/').map((side) => side.split(' ')));

/** Words that go together, such as y and n. */
export const ANSWER_PAIRS = SIDES.flatMap(([yes, no]) => yes.map((word, at) => [word, no[at]]));

/** Lone letters other than these are too often something else, as S and N are. */
const isSafe = (word: string) => !/^[a-zа-я]$/.test(word) || 'yntf'.includes(word);

/** By `labelKey`, with Spanish as it is typed without its accent. */
export const ANSWER_OF = new Map([
  ['si', true],
  ...SIDES.flatMap((sides) =>
    sides.flatMap((words, side) => words.filter(isSafe).map((word) => [word, side === 0] as const)),
  ),
]);

/** True for a yes, false for a no, and undefined for any other text. */
export const answerOf = (text: string): boolean | undefined => ANSWER_OF.get(labelKey(text));

/** Beside yes and no there may be a few others, such as "unknown". */
const MOST_OTHERS = 3;

/** Whether labels answer a yes/no question. Beside `M`, `2` or `SE`, the labels `F`, `1` and `NO` are other codes. */
export function areAnswers(labels: string[]): boolean {
  if (labels.length > ANSWER_OF.size) return false;
  const others = labels.filter((label) => answerOf(label) === undefined);
  const has = (answer: boolean) => labels.some((label) => answerOf(label) === answer);
  const isCode = (label: string) => /^(?:[A-Za-z]{1,2}|[-+\d.]+)$/.test(label);
  // The N of T, F and N is a third answer.
  if (labels.length === 3 && labels.every((label) => /^[A-Za-z]$/.test(label))) return false;
  return others.length <= MOST_OTHERS && !others.some(isCode) && has(true) && (has(false) || labels.length <= 2);
}

/** The position of the one level that means no, and of the one that means yes. -1 where there is not exactly one. */
export function answerLevels(levels: string[]): [no: number, yes: number] {
  if (!areAnswers(levels)) return [-1, -1];
  const answers = levels.map(answerOf);
  const only = (answer: boolean) =>
    answers.indexOf(answer) === answers.lastIndexOf(answer) ? answers.indexOf(answer) : -1;
  return [only(false), only(true)];
}
