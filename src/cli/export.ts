import { Option, type Command } from 'commander';
import { Refusal } from '../core/results/finding';
import type { Model } from '../core/results/model';
import { writeWhole } from '../engine/write-file';
import { checkNewFile, readModel } from './paths';
import { write } from './terminal';

interface Flags {
  format?: string;
  out?: string;
  force?: true;
}

/** The report of a model alone, whose code is loaded only now. */
const SUMMARY = {
  id: 'markdown',
  extension: 'md',
  write: async (model: Model) => (await import('../core/report/write')).writeSummary({ model }),
};

export async function addExport(program: Command): Promise<void> {
  const formats = [...(await import('../core/export/formats')).EXPORTS, SUMMARY];
  const ids = formats.map(({ id }) => id);
  program
    .command('export')
    .description('write a model as scoring code, a table or a summary')
    .argument('<model>', 'a model file')
    .addOption(new Option('--format <format>', 'what to write (default: by the extension of --out)').choices(ids))
    .option('--out <file>', 'write to this file')
    .option('--force', 'replace that file if it exists')
    .action(async (modelPath: string, { format, out, force }: Flags) => {
      const chosen = formats.find(({ id, extension }) =>
        format ? id === format : out?.toLowerCase().endsWith(`.${extension}`),
      );
      if (!chosen) throw new Refusal(`Name a format with --format: ${ids.join(', ')}.`);
      if (out !== undefined) checkNewFile(out, [modelPath], force);
      const text = await chosen.write(readModel(modelPath));
      await (out === undefined ? write(text) : writeWhole(out, text));
    });
}
