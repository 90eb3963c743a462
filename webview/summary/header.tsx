import { eventOf } from '../../src/core/family/response';
import { count, counted, METHODS, question, significant } from '../../src/core/format';
import { outcomeOf } from '../../src/core/runs/outcome';
import type { ModelView, PanelState } from '../../src/protocol';
import { Link, Tool } from '../controls/buttons';
import { command } from '../host';
import { useHeightAs } from '../layout';
import { UNFINISHED_FITS } from '../wording';

function facts(model: ModelView, report: PanelState['report']): string[] {
  const { data, method, lambda, target } = model;
  const unfinished = UNFINISHED_FITS[outcomeOf({ model, report })];
  return [
    data.rowsUsed === data.rows ? counted(data.rows, 'row') : `${count(data.rowsUsed)} of ${counted(data.rows, 'row')}`,
    ...(target.family === 'trials' ? [counted(target.counts[0] + target.counts[1], 'trial')] : []),
    ...(eventOf(target) === null
      ? [`${target.classes.length} ${target.family === 'ordinal' ? 'ordered ' : ''}classes`]
      : []),
    METHODS[method] + (lambda === null ? '' : `, λ = ${significant(lambda)}`),
    ...(unfinished ? [unfinished] : []),
  ];
}

export function Header({ state, setupOpen, onSetup }: { state: PanelState; setupOpen: boolean; onSetup: () => void }) {
  const { name, model, status, source, stale } = state;
  const unready = !model || status.kind === 'working';
  const line = [name, ...(model ? facts(model, state.report) : [])].join(' · ');
  return (
    <header ref={useHeightAs('--header-height')}>
      <h1>{model ? question(model.target) : 'Logistic regression'}</h1>
      <div class="tools">
        {source === 'data' ? (
          <>
            <Tool
              icon="sparkle"
              title="Search for curves, steps and pairs of columns that predict better"
              disabled={unready}
              onClick={() => command('improve')}
            >
              Improve
            </Tool>
            <Tool
              icon="settings"
              title="Target, columns, penalty and solver"
              aria-expanded={setupOpen}
              onClick={onSetup}
            >
              Setup
            </Tool>
            <Tool
              icon="save"
              label="Save"
              title="Save the model as a file"
              disabled={unready}
              onClick={() => command('save')}
            >
              <span class="optional">Save</span>
            </Tool>
          </>
        ) : (
          <Tool icon="refresh" title="Fit again with this model's options" onClick={() => command('retrain')}>
            Retrain
          </Tool>
        )}
        <Tool
          icon="export"
          label="Export"
          title="Export a report, code or the coefficients"
          disabled={unready}
          onClick={() => command('export')}
        >
          <span class="optional">Export</span>
        </Tool>
      </div>
      <div class="facts">
        <p title={line}>
          {stale && model && status.kind !== 'working' && <strong>Out of date · </strong>}
          {line}
        </p>
        {status.kind === 'working' && (
          <p class={model ? 'stage late' : 'stage'}>
            <span role="status">{status.stage}…</span>
            <Link onClick={() => command('cancel')}>Cancel</Link>
          </p>
        )}
      </div>
      {status.kind === 'working' && (
        <vscode-progress-bar
          class="late"
          aria-label={status.stage}
          indeterminate={status.fraction === null}
          value={100 * (status.fraction ?? 0)}
        />
      )}
    </header>
  );
}
