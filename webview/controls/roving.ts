/** Arrow keys, Home and End move the focus among a container's children, which share one stop of the Tab key. */
export function rove(event: KeyboardEvent, previous: string, next: string): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const at = items.indexOf(event.target as HTMLElement);
  const to = { [previous]: at - 1, [next]: at + 1, Home: 0, End: items.length - 1 }[event.key];
  if (at < 0 || to === undefined) return undefined;
  event.preventDefault();
  const item = items.at(to % items.length);
  item?.focus();
  return item;
}

export const roveRows = (event: KeyboardEvent) => void rove(event, 'ArrowUp', 'ArrowDown');
