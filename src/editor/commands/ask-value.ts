// One step of Predict: a pick list for a category, and a validated box for a number.
import * as vscode from 'vscode';
import { significant } from '../../core/format';
import type { CategoryInput, Input, NumberInput } from '../../core/results/recipe';
import { parseNumber } from '../../core/table/cells';
import { inert } from '../plain-text';

export interface Step {
  value: string;
  /** `finish` keeps the values of the steps that follow. */
  next: 'forward' | 'back' | 'finish';
}

const FINISH = { iconPath: new vscode.ThemeIcon('run-all'), tooltip: 'Predict now, with typical values for the rest' };

/** A prompt, and its value: undefined while that is not valid. */
type Prompt = [vscode.QuickPick<vscode.QuickPickItem> | vscode.InputBox, () => string | undefined];

function levelPrompt({ name, levels, typical }: CategoryInput, value: string): Prompt {
  const pick = vscode.window.createQuickPick<vscode.QuickPickItem & { level: string }>();
  pick.items = levels.map((level) => ({
    level,
    label: inert(level),
    description: level === typical ? 'commonest' : '',
  }));
  pick.activeItems = pick.items.filter(({ level }) => level === value);
  pick.placeholder = `Choose ${name}`;
  return [pick as vscode.QuickPick<vscode.QuickPickItem>, () => pick.activeItems[0]?.level];
}

function numberPrompt({ name, minimum, maximum, fill }: NumberInput, value: string): Prompt {
  const box = vscode.window.createInputBox();
  const range = `${significant(minimum)} to ${significant(maximum)}`;
  const valid = () => Number.isFinite(parseNumber(box.value.trim(), '.')) || (fill !== null && !box.value.trim());
  box.value = value;
  box.prompt = inert(`${name} was ${range} in training.`);
  box.onDidChangeValue((text) => {
    const number = parseNumber(text.trim(), '.');
    const outside = {
      message: `Outside the training range, ${range}.`,
      severity: vscode.InputBoxValidationSeverity.Warning,
    };
    if (!valid()) box.validationMessage = 'Enter a number, such as 12.5.';
    else box.validationMessage = number < minimum || number > maximum ? outside : undefined;
  });
  return [box, () => (valid() ? box.value.trim() : undefined)];
}

/** Undefined if the prompt is dismissed. */
export function askValue(input: Input, value: string, step: number, steps: number): Promise<Step | undefined> {
  const [prompt, current] = input.kind === 'category' ? levelPrompt(input, value) : numberPrompt(input, value);
  prompt.title = `Predict: ${input.name}`;
  prompt.step = step + 1;
  prompt.totalSteps = steps;
  prompt.ignoreFocusOut = true;
  prompt.buttons = step > 0 ? [vscode.QuickInputButtons.Back, FINISH] : [FINISH];
  return new Promise<Step | undefined>((resolve) => {
    const leave = (next: Step['next']) => {
      const chosen = current() ?? (next === 'back' ? value : undefined);
      if (chosen !== undefined) resolve({ value: chosen, next });
    };
    prompt.onDidAccept(() => leave('forward'));
    prompt.onDidTriggerButton((button) => leave(button === FINISH ? 'finish' : 'back'));
    prompt.onDidHide(() => resolve(undefined));
    prompt.show();
  }).finally(() => prompt.dispose());
}
