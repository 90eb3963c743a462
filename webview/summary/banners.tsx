// The host's messages above the results, such as why they are not those of the file and options as they are now.
import type { Banner, PanelState } from '../../src/protocol';
import { Button, Icon } from '../controls/buttons';
import { applyFix, command } from '../host';

function Message({ severity, text, fixes, retrain, earlierFit }: Banner & { earlierFit: boolean }) {
  return (
    <div class={`banner ${severity}`} role={retrain ? 'alert' : 'status'}>
      <Icon name={severity} />
      <div>
        <p>{text}</p>
        {retrain && earlierFit && <p class="muted">The results below are from the earlier fit.</p>}
      </div>
      <div class="row" hidden={!retrain && fixes.length === 0}>
        {fixes.map((fix, at) => (
          <Button key={at} primary={at === 0} onClick={() => applyFix(fix)}>
            {fix.title}
          </Button>
        ))}
        {retrain && (
          <Button primary={fixes.length === 0} onClick={() => command('retrain')}>
            Retrain
          </Button>
        )}
      </div>
    </div>
  );
}

export function Banners({ state: { banners, model, stale } }: { state: PanelState }) {
  return (
    <>
      {banners.map((banner, at) => (
        <Message key={at} {...banner} earlierFit={model !== null && stale !== null} />
      ))}
    </>
  );
}
