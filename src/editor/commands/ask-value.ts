// One step of Predict: a pick list for a category, a validated box for a number, and a plain one for a date or free text.
import * as vscode from 'vscode';
import { significant } from '../../core/format';
import { columnsRead } from '../../core/formulas/stored';
import { typedValueReader } from '../../core/prediction/typed-value';
import type { CategoryInput, NumberInput, Recipe } from '../../core/results/recipe';
import { inert } from '../plain-text';

export interface Step {
  value: string;
  /** `finish` keeps the values of the steps that follow, and `escape` is a prompt that was dismissed. */
  next: 'forward' | 'back' | 'finish' | 'escape';
}

const FINISH = { iconPath: new vscode.ThemeIcon('run-all'), tooltip: 'Predict now, with the other values as they are' };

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

function numberPrompt(recipe: Recipe, input: NumberInput, value: string): Prompt {
  const box = vscode.window.createInputBox();
  const read = typedValueReader(recipe);
  const valid = () => !read(input, box.value).remarks.some(({ fatal }) => fatal);
  const explain = () => {
    const text = read(input, box.value)
      .remarks.map(({ clause }) => `${clause}.`)
      .join(' ');
    const { Error, Warning } = vscode.InputBoxValidationSeverity;
    const message = inert(valid() ? text : `${text} Enter a number, such as ${significant(input.typical)}.`);
    box.validationMessage = text ? { message, severity: valid() ? Warning : Error } : undefined;
  };
  box.value = value;
  box.prompt = inert(`${input.name} was ${significant(input.minimum)} to ${significant(input.maximum)} in training.`);
  box.onDidChangeValue(explain);
  explain();
  return [box, () => (valid() ? box.value.trim() : undefined)];
}

function textPrompt({ name }: CategoryInput, value: string): Prompt {
  const box = vscode.window.createInputBox();
  box.value = value;
  box.prompt = inert(`Write ${name} as the file does.`);
  return [box, () => box.value.trim()];
}

/** Asks for the column at position `step` of `columnsRead`, starting from `value`. */
export function askValue(recipe: Recipe, step: number, value: string): Promise<Step> {
  const inputs = columnsRead(recipe);
  const input = inputs[step];
  const [prompt, current] =
    input.kind === 'number'
      ? numberPrompt(recipe, input, value)
      : (input.levels.length > 0 ? levelPrompt : textPrompt)(input, value);
  prompt.title = `Predict: ${input.name}`;
  prompt.step = step + 1;
  prompt.totalSteps = inputs.length;
  prompt.ignoreFocusOut = true;
  prompt.buttons = step > 0 ? [vscode.QuickInputButtons.Back, FINISH] : [FINISH];
  return new Promise<Step>((resolve) => {
    const leave = (next: Step['next']) => {
      const chosen = current() ?? (next === 'back' || next === 'escape' ? value : undefined);
      if (chosen !== undefined) resolve({ value: chosen, next });
    };
    prompt.onDidAccept(() => leave('forward'));
    prompt.onDidTriggerButton((button) => leave(button === FINISH ? 'finish' : 'back'));
    prompt.onDidHide(() => leave('escape'));
    prompt.show();
  }).finally(() => prompt.dispose());
}
