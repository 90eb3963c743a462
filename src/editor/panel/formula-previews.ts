// The preview of the formula that is being typed in a panel. A newer draft cancels the one before it.
import type { FormulaDraft } from '../../core/results/formula-preview';
import type { PanelState, TriedFormula } from '../../protocol';
import type { Experiment } from '../experiment/experiment';
import { Requests } from '../experiment/requests';

export class FormulaPreviews {
  private readonly requests: Requests<{ latest: TriedFormula }>;

  constructor(onChange: () => void) {
    this.requests = new Requests(onChange);
  }

  get latest(): PanelState['formula'] {
    return this.requests.states.latest ?? null;
  }

  /** `key` is the page's own word for the draft, which it gets back with the preview. */
  ask({ file, session, options }: Experiment, draft: FormulaDraft, key: string): Promise<void> {
    return this.requests.ask('latest', async (signal) => {
      const { stamp: _stamp, ...input } = await file.snapshot(options);
      return { key, preview: await session.run('tryFormula', { ...input, draft }, { signal }) };
    });
  }
}
