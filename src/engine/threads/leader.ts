// Each job, as the leader thread runs it. The last table and run are kept, so that a refit does not parse again.
import { analyse, type Trained } from '../../core/analyses/analyse';
import { study } from '../../core/analyses/study';
import { checkColumns } from '../../core/findings/without-fit';
import { previewFormula } from '../../core/formulas/preview';
import { improve } from '../../core/improve';
import { sameFit, sameValue } from '../../core/options/in-effect';
import type { Options } from '../../core/options/options';
import { heldOutVerdict } from '../../core/prediction/decisions';
import type { Finding } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import type { Progress, Result } from '../../core/results/report';
import { guessTargets } from '../../core/selection/guess-target';
import { withColumnNames } from '../../core/selection/names';
import { summarise } from '../../core/table/summary';
import { headerPlace } from '../../core/table/table';
import type { Team } from '../../core/team';
import { train, type Extras } from '../../core/train';
import type { Jobs } from '../jobs';
import { locate } from '../reading/locate';
import { readTable, type Reading } from '../reading/read-table';
import { predict, predictLines, readFor, test } from '../scoring/apply-model';
import { scoreFile } from '../scoring/write-predictions';
import { NEW_THREADS_NEEDED } from './messages';

type Handlers = { [Name in keyof Jobs]: (input: Jobs[Name]['input']) => Jobs[Name]['output'] };
type Training = Jobs['read']['input'];

/** 64 MB of numbers. Beside reading that much, starting new threads costs nothing. */
const LARGE_TABLE_CELLS = 2 ** 23;

/** Findings with the range of each place. The table's own findings are kept between runs, so they are copied. */
function located(reading: Reading, findings: Finding[]): Finding[] {
  const copies = structuredClone(findings);
  const places = copies
    .flatMap((finding) => [finding, ...(finding.members ?? [])])
    .flatMap(({ places, related = [] }) => [...places, ...related]);
  locate(reading, places).forEach((range, i) => (places[i].range = range));
  return copies;
}

/** Undefined unless this is the run that made the model, from the bytes with this hash, and it held rows out. */
function heldOutFinder({ result, selection, folds, predictions }: Trained, model: Model, hash: string) {
  const sameData = result.model.data.hash === hash && model.data.hash === hash;
  if (!sameData || !sameFit(result.model.options, model.options) || folds.length === 0) return undefined;
  return (line: number) => heldOutVerdict(model, predictions, selection.table.lines.indexOf(line));
}

export function jobHandlers(team: Team, onProgress: (progress: Progress) => void): Handlers {
  let reading: Reading | undefined;
  let last: { options: Options; trained: Trained; rehearsal?: true } | undefined;
  let hovered: Reading | undefined;

  /** Shared memory is freed only when every thread has collected its garbage, which an idle one never does. */
  function beforeParsing(): void {
    if (reading && reading.table.rows * reading.table.columns.length >= LARGE_TABLE_CELLS) {
      throw Object.assign(new Error('The last table must be freed first.'), { code: NEW_THREADS_NEEDED });
    }
    reading = last = undefined;
  }

  /** From here on, the options spell each column as the table does. */
  function read({ source, options }: Training, firstPieceOnly = false): Reading & Training {
    reading = readTable(team, source, options, { previous: reading, firstPieceOnly, onProgress, beforeParsing });
    const names = reading.table.columns.map(({ name }) => name);
    return { ...reading, source, options: withColumnNames(options, names) };
  }

  function trainOn(
    { source, options, table, hash }: Reading & Training,
    extras: Extras,
    say?: typeof onProgress,
  ): Trained {
    // The last run's derived terms may take gigabytes, which the next one needs.
    last = undefined;
    const trained = train(team, table, options, { name: source.name, hash }, say, extras);
    last = { options, trained };
    return trained;
  }

  const runOf = (whole: Reading & Training): Trained =>
    last && sameFit(last.options, whole.options) ? last.trained : trainOn(whole, { curves: false, kept: false });

  function trainUnlessRehearsed(whole: Reading & Training, input: Jobs['train']['input']): Trained {
    const { options } = whole;
    const rehearsed = last?.rehearsal && sameValue(last.options, options);
    const trained = rehearsed ? last!.trained : trainOn(whole, input, onProgress);
    last = { options, trained, rehearsal: input.rehearsal };
    return trained;
  }

  function resultOf(input: Jobs['train']['input'], run: (whole: Reading & Training) => Trained): Result {
    const started = performance.now();
    const whole = read(input);
    const seconds = (performance.now() - started) / 1000;
    const { model, report } = run(whole).result;
    return {
      model,
      report: {
        ...report,
        findings: input.locate ? located(whole, report.findings) : report.findings,
        seconds: { ...report.seconds, read: seconds, total: seconds + report.seconds.total },
      },
    };
  }

  return {
    preview(input) {
      const { table } = read(input, true);
      return { table: summarise(table), targets: guessTargets(table) };
    },
    read(input) {
      const whole = read(input);
      const columns = whole.table.columns.filter(({ madeOf }) => !madeOf);
      const ranges = locate(
        whole,
        columns.map((column) => headerPlace(whole.table, column)),
      );
      return {
        hash: whole.hash,
        encoding: whole.table.format.encoding,
        headers: columns.map(({ name }, i) => ({ name, range: ranges[i] })),
      };
    },
    tryFormula(input) {
      const { table, options } = read(input);
      return previewFormula(team, table, options, input.draft);
    },
    check(input) {
      const whole = read(input);
      return { findings: located(whole, checkColumns(team, whole.table, whole.options)) };
    },
    train: (input) => resultOf(input, (whole) => trainUnlessRehearsed(whole, input)),
    improve: (input) =>
      resultOf(input, ({ source, options, table, hash }) => {
        const stopped = () => input.stop !== undefined && Atomics.load(input.stop, 0) !== 0;
        last = undefined;
        const trained = improve(team, table, options, { name: source.name, hash }, onProgress, { ...input, stopped });
        last = { options: trained.result.model.options, trained };
        return trained;
      }),
    analyse(input) {
      const whole = read(input);
      return analyse(team, runOf(whole), whole.options, input.request);
    },
    study: (input) => study(team, runOf(read(input)), input.columns),
    scoreFile: (input) => scoreFile(team, input),
    predict: (input) => predict(team, input),
    predictLines(input) {
      hovered = readFor(team, input, false, hovered);
      return predictLines(hovered, input, last && heldOutFinder(last.trained, input.model, hovered.hash));
    },
    test: (input) => test(team, input),
  };
}
