import { Option, type Command } from 'commander';
import { EXPORTS } from '../core/export/formats';
import { Refusal } from '../core/results/finding';
import { writeWhole } from '../engine/write-file';
import { checkNewFile, readModel } from './paths';
import { write } from './terminal';

interface Flags {
  format?: string;
  out?: string;
  force?: true;
}

export function addExport(program: Command): void {
  const ids = EXPORTS.map(({ id }) => id);
  program
    .command('export')
    .description('write a model as scoring code, a table or a summary')
    .argument('<model>', 'a model file')
    .addOption(new Option('--format <format>', 'what to write (default: by the extension of --out)').choices(ids))
    .option('--out <file>', 'write to this file')
    .option('--force', 'replace that file if it exists')
    .action(async (modelPath: string, { format, out, force }: Flags) => {
      const chosen = EXPORTS.find(({ id, extension }) =>
        format ? id === format : out?.toLowerCase().endsWith(`.${extension}`),
      );
      if (!chosen) throw new Refusal(`Name a format with --format: ${ids.join(', ')}.`);
      if (out !== undefined) checkNewFile(out, [modelPath], force);
      const text = chosen.write(readModel(modelPath));
      await (out === undefined ? write(text) : writeWhole(out, text));
    });
}
