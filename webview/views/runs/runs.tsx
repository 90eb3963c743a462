import { useEffect } from 'preact/hooks';
import { counted, METHODS } from '../../../src/core/format';
import { MOST_COMPARED, RUNS_KEPT } from '../../../src/panel-limits';
import type { PanelMessage, PanelState, RunRow } from '../../../src/protocol';
import { Tool } from '../../controls/buttons';
import { Checkbox } from '../../controls/fields';
import { usePage } from '../../controls/pager';
import { Note } from '../../controls/sections';
import { send, useRemembered } from '../../host';
import { aucText, figure } from '../../wording';
import { ComparisonView } from './comparison';

const RUNS_PER_PAGE = 10;

function when(time: number): string {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

function Actions({ run: { id, name, pinned }, current }: { run: RunRow; current: boolean }) {
  const tool = (
    icon: string,
    title: string,
    action: Extract<PanelMessage, { kind: 'run' }>['action'],
    disabled = false,
  ) => (
    <Tool
      icon={icon}
      title={title}
      label={`${title} ${name}`}
      disabled={disabled}
      onClick={() => send({ kind: 'run', id, action })}
    />
  );
  return (
    <div class="tools">
      {tool('history', 'Restore', 'restore', current)}
      {pinned ? tool('pinned', 'Unpin', 'unpin') : tool('pin', 'Pin', 'pin')}
      {tool('edit', 'Rename', 'rename')}
      {tool('trash', 'Delete', 'delete')}
    </div>
  );
}

export function Runs({ state: { runs, currentRun, comparison, stale } }: { state: PanelState }) {
  const [ticked, setTicked] = useRemembered<string[]>('compared', []);
  const ids = runs
    .map((run) => run.id)
    .filter((id) => ticked.includes(id))
    .reverse();
  useEffect(() => send({ kind: 'compare', ids }), [ids.join()]);
  const { page, pager } = usePage(runs, RUNS_PER_PAGE, 'runs');
  if (runs.length === 0) return <Note>Every finished fit is kept here as a run.</Note>;
  return (
    <>
      <div class="scroll">
        <table aria-label="Runs" class="runs">
          <thead>
            <tr>
              <th scope="col" class="text">
                Run
              </th>
              <th scope="col">AUC</th>
              <th scope="col">Log loss</th>
              <th scope="col" aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {page.map((run) => (
              <tr key={run.id} aria-current={run.id === currentRun}>
                <th scope="row" class="text">
                  <Checkbox
                    label={`Compare ${run.name}`}
                    checked={ids.includes(run.id)}
                    disabled={ids.length === MOST_COMPARED && !ids.includes(run.id)}
                    onChange={(on) => setTicked(on ? [...ids, run.id] : ids.filter((id) => id !== run.id))}
                  >
                    <span>
                      {run.name} {run.id === currentRun && <vscode-badge>on view</vscode-badge>}
                      <small>
                        {[when(run.time), run.target, METHODS[run.method], counted(run.terms, 'term')].join(' · ')}
                      </small>
                    </span>
                  </Checkbox>
                </th>
                <td>{figure(run.validation?.auc, aucText)}</td>
                <td>{figure(run.validation?.logLoss)}</td>
                <td>
                  <Actions run={run} current={run.id === currentRun && !stale} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager}
      <p class="caption">
        Tick 2 to {MOST_COMPARED} runs to compare them. The last {RUNS_KEPT} runs and all pinned ones are kept in the
        workspace's storage, never in your folder.
      </p>
      {ids.length > 1 && comparison && comparison.runs.length > 1 && <ComparisonView {...comparison} />}
    </>
  );
}
