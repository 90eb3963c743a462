// Predict: asks for each feature, then shows the class, its probability and what pushed it each way.
import * as vscode from 'vscode';
import { familyFor } from '../../core/family/response';
import { percent, signed } from '../../core/format';
import { columnsRead } from '../../core/formulas/stored';
import { predictRow } from '../../core/prediction/row';
import type { Model } from '../../core/results/model';
import type { RowPrediction } from '../../core/results/on-request';
import { answer } from '../messages';
import { inert } from '../plain-text';
import { chance, pushes, pushSentences, verdict } from '../prediction-text';
import { askValue } from './ask-value';
import type { ChosenModel } from './choose';

type Item = vscode.QuickPickItem & { feature?: string; action?: 'copy' | 'reset' };

/** The values last typed for each model's file, by column, so that neither Escape nor a refit loses them. */
const typedFor = new Map<string, Map<string, string>>();

const separator = (label: string): Item => ({ label: inert(label), kind: vscode.QuickPickItemKind.Separator });

function resultItems(model: Model, prediction: RowPrediction, values: string[]): Item[] {
  const { classes } = model.target;
  const shares = prediction.probabilities.map((probability, at) => `${classes[at]} ${percent(probability)}`);
  const notes = prediction.probability === null ? [] : prediction.notes;
  // A column that pushes neither way can still be changed, as can every column of a row with no prediction.
  const pushing = new Set(prediction.contributions.filter(({ logOdds }) => logOdds !== 0).map(({ name }) => name));
  const others = columnsRead(model.recipe)
    .map(({ name }, at) => ({ feature: name, label: `$(edit) ${inert(`${name} = ${values[at]}`)}` }))
    .filter(({ feature }) => !pushing.has(feature));
  return [
    {
      label: `$(target) ${inert(verdict(model, prediction))}`,
      description: familyFor(model.target).event === null ? inert(shares.join(', ')) : undefined,
      detail: inert(chance(model, prediction)),
    },
    ...notes.map((note) => ({ label: `$(warning) ${inert(note)}` })),
    ...pushes(model, prediction).flatMap(({ title, features }) => [
      separator(title),
      ...features.map(({ name, value, logOdds }) => ({
        feature: name,
        label: `$(arrow-${logOdds > 0 ? 'up' : 'down'}) ${inert(`${name} = ${value}`)}`,
        description: `${signed(logOdds, 2)} log-odds`,
      })),
    ]),
    separator(''),
    ...others,
    { label: '$(copy) Copy as text', action: 'copy' },
    { label: '$(discard) Go back to typical values', action: 'reset' },
  ];
}

export async function predict({ uri, name, model }: ChosenModel): Promise<void> {
  const { recipe } = model;
  const inputs = columnsRead(recipe);
  const typed = typedFor.get(uri.toString()) ?? new Map<string, string>();
  typedFor.set(uri.toString(), typed);
  const valueAt = (at: number) => typed.get(inputs[at].name) ?? String(inputs[at].typical);
  const ask = async (at: number) => {
    const { value, next } = await askValue(recipe, at, valueAt(at));
    if (value !== valueAt(at)) typed.set(inputs[at].name, value);
    return next;
  };
  /** False if the user left by Escape. */
  const askAll = async () => {
    for (let at = 0; at < inputs.length;) {
      const next = await ask(at);
      if (next === 'escape') return false;
      at = { forward: at + 1, back: at - 1, finish: inputs.length }[next];
    }
    return true;
  };

  if (!(await askAll())) return;
  const title = `Prediction by ${name}`;
  const options = { title, placeHolder: 'Choose a feature to try another value', ignoreFocusOut: true };
  for (;;) {
    const values = inputs.map((_, at) => valueAt(at));
    const prediction = predictRow(model, values);
    const { feature, action } = await answer(
      vscode.window.showQuickPick(resultItems(model, prediction, values), options),
    );
    if (action === 'copy') {
      const lines = [title, verdict(model, prediction), chance(model, prediction), ...pushSentences(model, prediction)];
      return vscode.env.clipboard.writeText(lines.join('\n'));
    }
    if (action === 'reset') typed.clear();
    else if (feature === undefined) return;
    else {
      // A computed column, a cross or the kernel has no value of its own, so all are asked for again.
      const own = inputs.findIndex((input) => input.name === feature);
      await (own >= 0 ? ask(own) : askAll());
    }
  }
}
