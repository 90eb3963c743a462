// Negative numbers as SAP and mainframes write them: 27.3- is -27.3.
import { isNumber } from './cells';

export const MINUS_LAST = /^(.*\d)-$/;

export const minusFirst = (text: string): string => text.replace(MINUS_LAST, '-$1');

export const hasMinusLast = (text: string): boolean => MINUS_LAST.test(text) && isNumber(minusFirst(text));
