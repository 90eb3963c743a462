// Predict: asks for each feature, then shows the class, its probability and what pushed it each way.
import * as vscode from 'vscode';
import { percent, signed } from '../../core/format';
import { predictRow } from '../../core/prediction/row';
import type { Model } from '../../core/results/model';
import type { RowPrediction } from '../../core/results/on-request';
import type { Lab } from '../lab';
import { answer } from '../messages';
import { inert } from '../plain-text';
import { chance, pushes, pushSentences, verdict } from '../prediction-text';
import { askValue } from './ask-value';
import { chooseModel } from './choose';

type Item = vscode.QuickPickItem & { feature?: string; copies?: boolean };

const separator = (label: string): Item => ({ label: inert(label), kind: vscode.QuickPickItemKind.Separator });

function resultItems(model: Model, prediction: RowPrediction): Item[] {
  const { classes } = model.target;
  const shares = prediction.probabilities.map((probability, at) => `${classes[at]} ${percent(probability)}`);
  const notes = prediction.probability === null ? [] : prediction.notes;
  return [
    {
      label: `$(target) ${inert(verdict(model, prediction))}`,
      description: classes.length > 2 ? inert(shares.join(', ')) : undefined,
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
    { label: '$(copy) Copy as text', copies: true },
  ];
}

export async function predict(lab: Lab, given?: vscode.Uri): Promise<void> {
  const { model } = await chooseModel(lab, given);
  const { inputs } = model.recipe;
  const values = inputs.map((input) => String(input.typical));
  const ask = async (at: number) => {
    const { value, next } = await answer(askValue(inputs[at], values[at], at, inputs.length));
    values[at] = value;
    return { forward: at + 1, back: at - 1, finish: inputs.length }[next];
  };
  for (let at = 0; at < inputs.length;) at = await ask(at);
  for (;;) {
    const prediction = predictRow(model, values);
    const options = { title: 'Prediction', placeHolder: 'Choose a feature to try another value', ignoreFocusOut: true };
    const { feature, copies } = await answer(vscode.window.showQuickPick(resultItems(model, prediction), options));
    const lines = [verdict(model, prediction), chance(model, prediction), ...pushSentences(model, prediction)];
    if (copies) await vscode.env.clipboard.writeText(lines.join('\n'));
    if (feature === undefined) return;
    // A derived feature has no value of its own, so all are asked for again.
    const own = inputs.findIndex((input) => input.name === feature);
    if (own >= 0) await ask(own);
    else for (let at = 0; at < inputs.length;) at = await ask(at);
  }
}
