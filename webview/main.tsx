import { render } from 'preact';
import '@vscode/codicons/dist/codicon.css';
import './controls/elements';
import './styles/panel.css';
import { App } from './app';

render(<App />, document.getElementById('root')!);
