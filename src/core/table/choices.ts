// Answers to "tick all that apply", which survey tools write as 1,3. They look like numbers with a decimal comma.
import { isMissingNumber, type Decimal } from './cells';

const LIST = /^(?:0|[1-9]\d?)(?:,[1-9]\d?)*$/;

/** Each cell's choices, or null unless every cell is a list of different ones. */
export function listsOf(cells: string[]): number[][] | null {
  const lists: number[][] = [];
  for (const cell of cells) {
    const text = cell.trim();
    if (isMissingNumber(text) || /^-?9\d+$/.test(text)) continue;
    if (!LIST.test(text)) return null;
    const choices = text.split(',').map(Number);
    if (new Set(choices).size < choices.length) return null;
    lists.push(choices);
  }
  return lists;
}

/** `decimal` is the mark that the file's other columns prove, if they prove one. */
export function areChoices(cells: string[], decimal: Decimal | null): boolean {
  const lists = listsOf(cells) ?? [];
  const several = lists.filter((choices) => choices.length > 1);
  if (several.some((choices) => choices.length > 2)) return true;
  // Halves, as in 1,5 and 2,5, are numbers.
  if (decimal === ',' || several.every(([, second]) => second === 5)) return false;
  const alone = new Set(lists.flatMap((choices) => (choices.length === 1 ? choices : [])));
  const rising = several.every(([first, second]) => first < second);
  const familiar = several.filter(([, second]) => alone.has(second)).length > several.length / 2;
  if (several.some(([first]) => first === 0)) return decimal === '.' && rising && familiar;
  return decimal === '.' ? rising || familiar : rising && familiar;
}
