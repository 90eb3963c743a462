import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

function useMeasure(element: RefObject<HTMLElement>, measure: (element: HTMLElement) => void): void {
  useLayoutEffect(() => {
    const target = element.current!;
    const observer = new ResizeObserver(() => measure(target));
    measure(target);
    observer.observe(target);
    return () => observer.disconnect();
  }, []);
}

export function useWiderThan(element: RefObject<HTMLElement>, pixels: number): boolean {
  const [wider, setWider] = useState(false);
  useMeasure(element, ({ offsetWidth }) => setWider(offsetWidth > pixels));
  return wider;
}

/** Tells the style sheets an element's height. */
export function useHeightAs(variable: string): RefObject<HTMLElement> {
  const element = useRef<HTMLElement>(null);
  useMeasure(element, ({ offsetHeight }) => document.body.style.setProperty(variable, `${offsetHeight}px`));
  return element;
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
