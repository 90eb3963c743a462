import type { ModelView, PanelState } from '../../src/protocol';

export interface ViewProps {
  state: PanelState;
  model: ModelView;
}
