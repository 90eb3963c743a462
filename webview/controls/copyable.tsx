// The frame of every table. Its tools stand in the margin, and show only while the pointer or the focus is there.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Tool } from './buttons';
import { clipboardOf, type Grid } from './clipboard';

const OUTCOMES = {
  copied: { icon: 'check', text: 'Copied' },
  refused: { icon: 'error', text: 'The browser did not allow copying' },
};
const OUTCOME_MILLISECONDS = 2000;

interface Props {
  label: string;
  grid: () => Grid;
  /** More tools, to stand under the one that copies. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Copyable({ label, grid, tools, children }: Props) {
  const [outcome, setOutcome] = useState<(typeof OUTCOMES)['copied'] | null>(null);
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(null), OUTCOME_MILLISECONDS);
    return () => clearTimeout(timer ?? undefined);
  }, [outcome]);
  function copy() {
    const blobs = Object.entries(clipboardOf(grid())).map(
      ([type, text]) => [type, new Blob([text], { type })] as const,
    );
    navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]).then(
      () => setOutcome(OUTCOMES.copied),
      () => setOutcome(OUTCOMES.refused),
    );
  }
  return (
    <div class="copyable">
      {children}
      <div class="margin-tools">
        <Tool icon={outcome?.icon ?? 'copy'} label={`${outcome?.text ?? 'Copy the table'}: ${label}`} onClick={copy} />
        {tools}
      </div>
    </div>
  );
}
