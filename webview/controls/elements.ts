// VS Code's own controls. Selects and checkboxes are native, for their type-ahead and their speed in long lists.
import '@vscode-elements/elements/dist/vscode-badge/index.js';
import '@vscode-elements/elements/dist/vscode-button/index.js';
import '@vscode-elements/elements/dist/vscode-progress-bar/index.js';
import '@vscode-elements/elements/dist/vscode-textfield/index.js';
import type { VscodeBadge, VscodeButton, VscodeProgressBar, VscodeTextfield } from '@vscode-elements/elements';
import type { HTMLAttributes } from 'preact';

type ElementProps<Element extends HTMLElement, Name extends keyof Element> = HTMLAttributes<Element> &
  Partial<Pick<Element, Name>>;

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'vscode-badge': ElementProps<VscodeBadge, 'variant'>;
      'vscode-button': ElementProps<VscodeButton, 'secondary' | 'disabled'>;
      'vscode-progress-bar': ElementProps<VscodeProgressBar, 'value' | 'indeterminate'>;
      'vscode-textfield': ElementProps<VscodeTextfield, 'value' | 'label' | 'placeholder' | 'invalid'>;
    }
  }
}
