import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted, METHODS } from '../../../src/core/format';
import { DAYS_TO_UNDELETE, MOST_COMPARED, RUNS_KEPT } from '../../../src/panel-limits';
import type { PanelMessage, PanelState, RunRow } from '../../../src/protocol';
import { Link, Tool } from '../../controls/buttons';
import { Copyable } from '../../controls/copyable';
import { Checkbox } from '../../controls/fields';
import { usePage } from '../../controls/pager';
import { Fold, Note } from '../../controls/sections';
import { Table } from '../../controls/table';
import { send, useRemembered } from '../../host';
import { aucText, figure } from '../../wording';
import { ComparisonView, OutcomeMark } from './comparison';

const RUNS_PER_PAGE = 10;

function when(time: number): string {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

type Action = Extract<PanelMessage, { kind: 'run' }>['action'];

const act = ({ id }: RunRow, action: Action) => send({ kind: 'run', id, action });

function Description({ run, badge }: { run: RunRow; badge: string | false }) {
  return (
    <span>
      <span class="run-name">{run.name}</span> {badge && <vscode-badge>{badge}</vscode-badge>}{' '}
      <OutcomeMark outcome={run.outcome} />
      <small>{[when(run.time), run.target, METHODS[run.method], counted(run.terms, 'term')].join(' · ')}</small>
    </span>
  );
}

const Under = ({ children }: { children: ComponentChildren }) => (
  <div>
    <small>{children}</small>
  </div>
);

/** A score on random folds, and under it that on the latest rows. */
function Score({ run, of }: { run: RunRow; of: 'auc' | 'logLoss' }) {
  const shown = (scores: RunRow['validation']) => figure(scores?.[of], of === 'auc' ? aucText : undefined);
  return (
    <>
      {shown(run.validation)} {run.forward && <Under>latest {shown(run.forward)}</Under>}
    </>
  );
}

function gridOf(runs: RunRow[]): string[][] {
  const inTime = runs.some(({ forward }) => forward);
  const cellsOf = (scores: RunRow['validation']) => [figure(scores?.auc, aucText), figure(scores?.logLoss)];
  return [
    [
      'Run',
      'Target',
      'Method',
      'Terms',
      'AUC',
      'Log loss',
      ...(inTime ? ['AUC, latest rows', 'Log loss, latest rows'] : []),
    ],
    ...runs.map((run) => [
      run.name,
      run.target,
      METHODS[run.method],
      String(run.terms),
      ...cellsOf(run.validation),
      ...(inTime ? cellsOf(run.forward ?? null) : []),
    ]),
  ];
}

const Undo = ({ run }: { run: RunRow }) => (
  <Link label={`Undo deleting ${run.name}`} onClick={() => act(run, 'undelete')}>
    Undo
  </Link>
);

function Actions({
  run,
  current,
  deleted,
  onDelete,
}: {
  run: RunRow;
  current: boolean;
  deleted: boolean;
  onDelete: () => void;
}) {
  // Delete and Undo replace each other, and the keyboard's focus passes from one to the other.
  const tools = useRef<HTMLDivElement>(null);
  const focused = tools.current?.contains(document.activeElement) && document.hasFocus();
  useLayoutEffect(() => {
    if (focused) (tools.current!.lastElementChild as HTMLElement).focus();
  }, [deleted]);
  const tool = (icon: string, title: string, onClick: () => void, disabled = false) => (
    <Tool icon={icon} title={title} label={`${title} ${run.name}`} disabled={disabled} onClick={onClick} />
  );
  return (
    <div ref={tools} class="tools">
      {deleted ? (
        <Undo run={run} />
      ) : (
        <>
          {tool('history', 'Restore', () => act(run, 'restore'), current)}
          {run.pinned ? tool('pinned', 'Unpin', () => act(run, 'unpin')) : tool('pin', 'Pin', () => act(run, 'pin'))}
          {tool('edit', 'Rename', () => act(run, 'rename'))}
          {tool('trash', 'Delete', onDelete)}
        </>
      )}
    </div>
  );
}

function DeletedRuns({ runs }: { runs: RunRow[] }) {
  return (
    <Fold id="deleted-runs" title="Deleted runs" detail={`kept for ${DAYS_TO_UNDELETE} days`}>
      <Table
        label="Deleted runs"
        rows={runs}
        columns={[
          { title: 'Run', text: true, cell: (run) => <Description run={run} badge={false} /> },
          { title: 'AUC', cell: (run) => <Score run={run} of="auc" /> },
          { title: 'Deletion', cell: (run) => <Undo run={run} /> },
        ]}
      />
    </Fold>
  );
}

export function Runs({ state: { runs, deletedRuns, currentRun, comparison, stale } }: { state: PanelState }) {
  // While this view stays open, a deleted run keeps its row, so that no other moves under the pointer.
  const [justDeleted, setJustDeleted] = useState<string[]>([]);
  function remove(run: RunRow) {
    setJustDeleted([...justDeleted, run.id]);
    act(run, 'delete');
  }
  const listed = [...runs, ...deletedRuns.filter((run) => justDeleted.includes(run.id))].sort(
    (a, b) => b.time - a.time,
  );
  const deletedEarlier = deletedRuns.filter((run) => !listed.includes(run));
  const [ticked, setTicked] = useRemembered<string[]>('compared', []);
  const ids = runs
    .map((run) => run.id)
    .filter((id) => ticked.includes(id))
    .reverse();
  useEffect(() => send({ kind: 'compare', ids }), [ids.join()]);
  const { page, pager } = usePage(listed, RUNS_PER_PAGE, 'runs');
  const earlier = deletedEarlier.length > 0 && <DeletedRuns runs={deletedEarlier} />;
  const inTime = listed.some((run) => run.forward);
  const folds = inTime && <Under>random folds</Under>;
  if (listed.length === 0)
    return (
      <>
        <Note>Every finished fit is kept here as a run.</Note>
        {earlier}
      </>
    );
  return (
    <>
      <Copyable label="Runs" grid={() => gridOf(runs)}>
        <div class="scroll">
          <table aria-label="Runs" class="runs">
            <thead>
              <tr>
                <th scope="col" class="text">
                  Run
                </th>
                <th scope="col">AUC {folds}</th>
                <th scope="col">Log loss {folds}</th>
                <th scope="col" aria-label="Actions" />
              </tr>
            </thead>
            <tbody>
              {page.map((run) => {
                const deleted = deletedRuns.includes(run);
                return (
                  <tr key={run.id} class={deleted ? 'deleted' : undefined} aria-current={run.id === currentRun}>
                    <th scope="row" class="text">
                      <Checkbox
                        label={`Compare ${run.name}`}
                        checked={ids.includes(run.id)}
                        disabled={deleted || (ids.length === MOST_COMPARED && !ids.includes(run.id))}
                        onChange={(on) => setTicked(on ? [...ids, run.id] : ids.filter((id) => id !== run.id))}
                      >
                        <Description run={run} badge={deleted ? 'deleted' : run.id === currentRun && 'on view'} />
                      </Checkbox>
                    </th>
                    <td>
                      <Score run={run} of="auc" />
                    </td>
                    <td>
                      <Score run={run} of="logLoss" />
                    </td>
                    <td>
                      <Actions
                        run={run}
                        current={run.id === currentRun && !stale}
                        deleted={deleted}
                        onDelete={() => remove(run)}
                      />
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      </Copyable>
      {pager}
      <p class="caption">
        {inTime && 'Under a score from random folds is that on the latest rows, fitted on the earlier ones. '}
        Tick 2 to {MOST_COMPARED} runs to compare them. Every pinned or renamed run is kept, with the last {RUNS_KEPT}{' '}
        others, in the workspace's storage and never in your folder.
      </p>
      {earlier}
      {ids.length > 1 && comparison && comparison.runs.length > 1 && <ComparisonView {...comparison} />}
    </>
  );
}
