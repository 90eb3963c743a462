// NAME.logit.json: a model as text, and back.
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { inconsistencyOf } from '../core/design/consistency';
import { Refusal } from '../core/results/finding';
import { modelSchema, type Model } from '../core/results/model';
import { writeWhole } from './write-file';

const FORMAT = modelSchema.shape.format.value;
const VERSION = modelSchema.shape.version.value;

/** What every version of the format starts with. */
const labelSchema = z.object({ format: z.literal(FORMAT), version: z.number().catch(VERSION) });

/** The JSON schema of a model file, for editors. */
export const modelJsonSchema = () => z.toJSONSchema(modelSchema, { io: 'input', target: 'draft-7' });

/** Whether a file that starts with this text was saved as a model, even one that is now damaged. */
export const startsAsModel = (text: string): boolean => new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);

const damaged = (fault: string) => new Refusal(`The model file is damaged: ${fault}.`);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    if (startsAsModel(text)) throw damaged(`it is not valid JSON (${(error as Error).message})`);
    return null;
  }
}

export function parseModel(text: string): Model {
  const json = parseJson(text);
  const label = labelSchema.safeParse(json).data;
  if (!label) throw new Refusal(text.trim() ? 'This is not a Logit Lab model file.' : 'The model file is empty.');
  if (label.version > VERSION) {
    throw new Refusal(
      `The model file has format version ${label.version}, from a newer Logit Lab. ` +
        `This one reads version ${VERSION}: update it to open the file.`,
    );
  }
  const { data: model, error } = modelSchema.safeParse(json);
  if (!model) throw damaged(`at ${toDotPath(error.issues[0].path)}, ${error.issues[0].message}`);
  const fault = inconsistencyOf(model);
  if (fault) throw damaged(fault);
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
  const names = Object.keys(modelSchema.shape) as (keyof Model)[];
  return `${layOut(Object.fromEntries(names.map((name) => [name, model[name]])), '')}\n`;
}

/** A failure leaves any earlier file as it was. */
export const writeModel = (path: string, model: Model): Promise<void> => writeWhole(path, formatModel(model));
