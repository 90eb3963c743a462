// The tools that the editor's chat may call. They only read, so none asks for confirmation.
import * as vscode from 'vscode';
import type * as z from 'zod/mini';
import { Refusal } from '../../core/results/finding';
import type { Lab } from '../lab';
import { explainFailure, signalOf } from '../messages';
import { INPUTS, parseInput } from './input';
import { resultText } from './result-text';
import { explanationResult, predictionResult, trainingResult } from './results';
import { ChatWork } from './work';

/** `doing` is shown in the chat, as Markdown, so it holds none of the input. */
function register<Input>(
  name: keyof typeof INPUTS,
  doing: string,
  schema: z.ZodMiniType<Input>,
  run: (input: Input, signal: AbortSignal) => Promise<object>,
): vscode.Disposable {
  return vscode.lm.registerTool(`logitLab_${name}`, {
    prepareInvocation: () => ({ invocationMessage: doing }),
    async invoke({ input }, token) {
      try {
        // A stranger's file may hold text that is written to mislead a language model.
        if (!vscode.workspace.isTrusted) throw new Refusal('The tools of Logit Lab are off in Restricted Mode.');
        const result = await run(parseInput(schema, input), signalOf(token));
        return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(resultText(result))]);
      } catch (error) {
        if (token.isCancellationRequested) throw new vscode.CancellationError();
        const fixes = error instanceof Refusal ? error.fixes.map(({ title }) => title) : [];
        throw new Error(resultText({ error: explainFailure(error), fixes }));
      }
    },
  });
}

export function registerChatTools(lab: Lab): vscode.Disposable {
  const work = new ChatWork(lab);
  return vscode.Disposable.from(
    register('check', 'Checking the table', INPUTS.check, (input, signal) => work.check(input, signal)),
    register('train', 'Training a logistic regression', INPUTS.train, async (input, signal) =>
      trainingResult(await work.train(input, signal)),
    ),
    register('explain', 'Explaining the model', INPUTS.explain, async (input, signal) =>
      explanationResult(await work.modelOf(input, signal), input.columns),
    ),
    register('predict', 'Predicting', INPUTS.predict, async (input, signal) =>
      predictionResult(await work.modelOf(input, signal), input.columns, input.rows),
    ),
  );
}
