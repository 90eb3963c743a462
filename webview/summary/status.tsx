// Says why the results on view are not those of the file and options as they are now.
import type { Fix, Severity } from '../../src/core/results/finding';
import type { PanelState } from '../../src/protocol';
import { Button, Icon } from '../controls/buttons';
import { applyFix, command } from '../host';

function problem({
  status,
  stale,
  name,
  model,
}: PanelState): { severity: Severity; text: string; fixes?: Fix[] } | null {
  if (status.kind === 'working') return null;
  if (status.kind === 'failed') return { severity: 'error', text: status.message, fixes: status.fixes };
  if (stale === 'deleted') return { severity: 'warning', text: `${name} was deleted or moved.` };
  if (stale === 'edited') return { severity: 'warning', text: `${name} has changed since this model was fitted.` };
  if (status.kind === 'cancelled') {
    return { severity: 'info', text: `Training was cancelled${model && !stale ? ' before its last steps' : ''}.` };
  }
  return stale ? { severity: 'warning', text: 'The setup has changed since this model was fitted.' } : null;
}

export function Status({ state }: { state: PanelState }) {
  const found = problem(state);
  if (!found) return null;
  const { severity, text, fixes = [] } = found;
  return (
    <div class={`banner ${severity}`} role="alert">
      <Icon name={severity} />
      <div>
        <p>{text}</p>
        {state.model && state.stale && <p class="muted">The results below are from the earlier fit.</p>}
      </div>
      <div class="row">
        {fixes.map((fix, at) => (
          <Button key={at} primary={at === 0} onClick={() => applyFix(fix)}>
            {fix.title}
          </Button>
        ))}
        <Button primary={fixes.length === 0} onClick={() => command('retrain')}>
          Retrain
        </Button>
      </div>
    </div>
  );
}
