// Receiving 100,000 terms in one message would hold up the extension host, so long arrays cross in pieces, which are
// decoded one in each turn of its event loop.
import { setImmediate } from 'node:timers/promises';

const ITEMS_A_PIECE = 4000;

/** Loading it would delay the start of every thread, and few messages are long. */
const v8 = () => process.getBuiltinModule('node:v8');

export interface Packed<Message> {
  /** With each long array empty. */
  message: Message;
  /** `array` is one of those in `message`: a structured clone keeps their identity. */
  pieces: { array: unknown[]; bytes: Uint8Array }[];
}

export function* slices<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

/** Only arrays that are reached through plain objects are split. The message itself is not changed. */
export function pack<Message>(message: Message): Packed<Message> {
  const pieces: Packed<Message>['pieces'] = [];
  function emptied(value: unknown): unknown {
    if (Array.isArray(value) && value.length > ITEMS_A_PIECE && typeof value[0] === 'object') {
      const array: unknown[] = [];
      for (const items of slices(value, ITEMS_A_PIECE)) pieces.push({ array, bytes: v8().serialize(items) });
      return array;
    }
    if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, emptied(part)]));
  }
  return { message: emptied(message) as Message, pieces };
}

export async function unpack<Message>({ message, pieces }: Packed<Message>): Promise<Message> {
  for (const { array, bytes } of pieces) {
    for (const item of v8().deserialize(bytes) as unknown[]) array.push(item);
    await setImmediate();
  }
  return message;
}
