import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export function useWiderThan(element: RefObject<HTMLElement>, pixels: number): boolean {
  const [wider, setWider] = useState(false);
  useLayoutEffect(() => {
    const target = element.current!;
    const measure = () => setWider(target.offsetWidth > pixels);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(target);
    return () => observer.disconnect();
  }, [element, pixels]);
  return wider;
}

/** Keeps an element from shrinking during a refit, whose results arrive in parts, so that the page does not jump. */
export function useSteadyHeight(working: boolean): RefObject<HTMLDivElement> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const target = element.current!;
    target.style.minHeight = working ? `${target.getBoundingClientRect().height}px` : '';
  }, [working]);
  return element;
}
