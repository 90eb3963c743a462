// NAME.logit.json: a model as text, and back.
import * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import english from 'zod/v4/locales/en.js';
import { inconsistencyOf } from '../core/design/consistency';
import { formulasFault } from '../core/formulas/stored';
import { damagedModel, Refusal } from '../core/results/finding';
import { modelSchema, type Model, type StoredModel } from '../core/results/model';
import { MODEL_VERSION } from '../core/results/model-version';
import { fromStored, toStored } from '../core/results/stored-model';
import { writeWhole } from './write-file';

const [FORMAT] = modelSchema.shape.format.def.values;

/** What every version of the format starts with. */
const labelSchema = z.object({ format: z.literal(FORMAT), version: z.catch(z.number(), MODEL_VERSION) });

/** The JSON schema of a model file, for editors. */
export const modelJsonSchema = () => z.toJSONSchema(modelSchema, { io: 'input', target: 'draft-7' });

/** Whether a file that starts with this text was saved as a model, even one that is now damaged. */
export const startsAsModel = (text: string): boolean => new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);

function unreadable(issue: z.core.$ZodIssue): Refusal {
  if (issue.code !== 'unrecognized_keys') return damagedModel(`at ${toDotPath(issue.path)}, ${issue.message}`);
  return new Refusal(
    `The model file has ${toDotPath([...issue.path, issue.keys[0]])}, which this Logit Lab does not know and a ` +
      'prediction may depend on. If a newer one saved the file, update this one to open it.',
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    if (startsAsModel(text)) throw damagedModel(`it is not valid JSON (${(error as Error).message})`);
    return null;
  }
}

export function parseModel(text: string): Model {
  const json = parseJson(text);
  const label = labelSchema.safeParse(json).data;
  if (!label) throw new Refusal(text.trim() ? 'This is not a Logit Lab model file.' : 'The model file is empty.');
  if (label.version > MODEL_VERSION) {
    throw new Refusal(
      `The model file has format version ${label.version}, from a newer Logit Lab. ` +
        `This one reads version ${MODEL_VERSION}: update it to open the file.`,
    );
  }
  const { data, error } = modelSchema.safeParse(json, { error: english().localeError });
  if (!data) throw unreadable(error.issues[0]);
  const model = fromStored(data);
  const fault = inconsistencyOf(model) ?? formulasFault(model.recipe);
  if (fault) throw damagedModel(fault);
  return model;
}

/** An object has a line for each field, and a list of objects or of lists a line for each item. */
function layOut(value: unknown, indent: string): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string) =>
    `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) {
    return typeof value[0] === 'object'
      ? block(
          '[',
          value.map((item) => JSON.stringify(item)),
          ']',
        )
      : JSON.stringify(value);
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const lines = fields.map(([name, field]) => `${JSON.stringify(name)}: ${layOut(field, inner)}`);
  return lines.length > 0 ? block('{', lines, '}') : '{}';
}

export function formatModel(model: Model): string {
  const names = Object.keys(modelSchema.shape) as (keyof StoredModel)[];
  const stored = toStored(model);
  return `${layOut(Object.fromEntries(names.map((name) => [name, stored[name]])), '')}\n`;
}

/** A failure leaves any earlier file as it was. */
export const writeModel = (path: string, model: Model): Promise<void> => writeWhole(path, formatModel(model));
