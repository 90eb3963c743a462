// The questions about how the rows were collected. Each is asked only where it can apply, and shows what was found.
import { OPTIONS, type OptionName } from '../../src/core/options/descriptions';
import type { Finding } from '../../src/core/results/finding';
import type { ColumnSummary, TableSummary } from '../../src/core/results/report';
import { naturalOrder } from '../../src/core/selection/order';
import type { PanelState } from '../../src/protocol';
import { Link, Tool } from '../controls/buttons';
import { choicesOf, NumberField, Select, type Choice } from '../controls/fields';
import { Section } from '../controls/sections';
import { set } from '../host';
import { plain } from '../wording';
import { bounded, OptionControl } from './option-control';
import { targetKindOf } from './target-kind';

interface Props {
  state: PanelState;
  table: TableSummary;
}

const offersDateOrder = ({ fixes }: Finding) =>
  fixes.some((fix) => 'change' in fix && fix.change.kind === 'set' && 'dateOrder' in fix.change.options);

const holdsCounts = ({ histogram }: ColumnSummary) =>
  histogram !== null && histogram.integers && histogram.minimum >= 0;

/** The columns that have none of these parts in the model. */
function freeColumns({ state: { options }, table }: Props, parts: OptionName[]): ColumnSummary[] {
  return table.columns.filter(({ name }) => !parts.some((part) => options[part] === name));
}

interface ColumnQuestionProps {
  option: 'group' | 'time';
  question: string;
  state: PanelState;
  columns: ColumnSummary[];
  /** The column that the last fit took. Null for none, and undefined where that is not known. */
  found: string | null | undefined;
}

/** A choice's value is the option's as JSON, so that a column may be named "false". */
function ColumnQuestion({ option, question, state: { options, model }, columns, found }: ColumnQuestionProps) {
  const known = found !== undefined && model !== null && model.options[option] === undefined;
  const choices: Choice<string>[] = [
    ['null', known ? `Auto (${found === null ? 'none found' : `by ${found}`})` : 'Auto'],
    ['false', 'No'],
    ...columns.map(({ name }): Choice<string> => [JSON.stringify(name), `Yes, by ${name}`]),
  ];
  function choose(chosen: string) {
    const value = JSON.parse(chosen) as string | false | null;
    // An id that no longer groups the rows would otherwise become a predictor.
    const id = option === 'group' && known && found !== null && value !== found ? found : null;
    set({ [option]: value, ...(id !== null && { exclude: [...new Set([...options.exclude, id])] }) });
  }
  return (
    <Select
      label={question}
      hint={OPTIONS[option].hint}
      value={JSON.stringify(options[option] ?? null)}
      choices={choices}
      onChange={choose}
    />
  );
}

function Time(props: Props) {
  const { state } = props;
  const { options, model, report } = state;
  const marked = report?.findings.find(({ code }) => code === 'time');
  const unknown = marked !== undefined || !model?.validation;
  const asksOrder =
    options.time !== false && (options.dateOrder !== undefined || report?.findings.some(offersDateOrder));
  return (
    <>
      <ColumnQuestion
        option="time"
        question="Is there a time order?"
        state={state}
        columns={freeColumns(props, ['target']).filter(({ kind, dates }) => kind === 'number' || dates)}
        found={model?.forward?.column ?? marked?.columns[0] ?? (unknown ? undefined : null)}
      />
      {asksOrder && <OptionControl name="dateOrder" options={options} />}
    </>
  );
}

const COUNTED = { trials: 'All the trials', failures: 'The trials without an event' };

function Trials(props: Props) {
  const { options } = props.state;
  const target = props.table.columns.find(({ name }) => name === options.target);
  const others = freeColumns(props, ['target', 'weights', 'group']).filter(holdsCounts);
  const chosen = options.trials ?? options.failures;
  const mostEvents = target && holdsCounts(target) ? target.histogram!.maximum : 0;
  if (chosen === undefined && (mostEvents < 2 || others.length === 0)) return null;
  function choose(column: string) {
    const most = others.find(({ name }) => name === column)?.histogram!.maximum;
    if (most === undefined) set({ trials: null, failures: null });
    else set({ [most < mostEvents || options.failures !== undefined ? 'failures' : 'trials']: column });
  }
  return (
    <>
      <Select
        label="Does the target count events among trials?"
        hint="Such as the faulty parts among those made, with one row for each batch"
        value={chosen ?? ''}
        choices={[['', 'No'], ...others.map(({ name }): Choice<string> => [name, `Yes, with ${name}`])]}
        onChange={choose}
      />
      {chosen !== undefined && (
        <Select
          label={`What does ${chosen} count?`}
          value={options.trials === undefined ? 'failures' : 'trials'}
          choices={choicesOf(COUNTED)}
          onChange={(option) => set({ [option]: chosen })}
        />
      )}
    </>
  );
}

function Order({ state, table }: Props) {
  const { ordinal, target } = state.options;
  const { family, kept, labels: order } = targetKindOf(state, table);
  const numbers = table.columns.find(({ name }) => name === target)?.histogram;
  // A target that was refused as a count has no classes yet, and may be grades.
  const possible = kept.length > 2 || (numbers?.integers && numbers.maximum - numbers.minimum > 1 && kept.length < 2);
  if (family !== 'ordinal' && (family === 'trials' || !possible)) return null;

  const swap = (at: number) => set({ ordinal: order.with(at, order[at + 1]).with(at + 1, order[at]) });
  return (
    <>
      <Select
        label="Are the classes in order?"
        hint={OPTIONS.ordinal.hint}
        value={ordinal === undefined ? 'no' : 'yes'}
        choices={choicesOf({ no: 'No', yes: 'Yes, from lowest to highest' })}
        onChange={(answer) =>
          set({ ordinal: answer === 'no' ? null : numbers ? true : (naturalOrder(order) ?? order) })
        }
      />
      {ordinal !== undefined && (
        <ol class="entries" aria-label={OPTIONS.ordinal.label}>
          {order.map((label, at) => (
            <li key={label}>
              <span class="clip">
                <span class="muted">{at + 1}.</span> {label}
              </span>
              <Tool icon="arrow-up" label={`Move ${label} earlier`} disabled={at === 0} onClick={() => swap(at - 1)} />
              <Tool
                icon="arrow-down"
                label={`Move ${label} later`}
                disabled={at === order.length - 1}
                onClick={() => swap(at)}
              />
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

export function Collection(props: Props) {
  const { state, table } = props;
  const { options, model } = state;
  const { family, hasEvent } = targetKindOf(state, table);
  const weightsFound = model?.collection?.samplingWeights === undefined ? 'frequency' : 'sampling';
  const weightsKnown = model !== null && model.options.weights === options.weights && !model.options.weightKind;
  return (
    <Section title="How the rows were collected">
      <div class="questions">
        <ColumnQuestion
          option="group"
          question="Do several rows belong to one person or place?"
          state={state}
          columns={freeColumns(props, ['target', 'weights', 'trials', 'failures']).filter(
            ({ histogram }) => histogram?.integers !== false,
          )}
          found={model?.collection?.groups?.column ?? null}
        />
        <Time {...props} />
        <Trials {...props} />
        <Order {...props} />
        {options.weights !== undefined && (family !== 'trials' || options.weightKind !== undefined) && (
          <OptionControl name="weightKind" options={options} found={weightsKnown ? weightsFound : undefined} />
        )}
        {(hasEvent || options.prevalence !== undefined) && (
          <NumberField
            {...bounded(OPTIONS.prevalence)}
            label="The event's share in the population"
            placeholder="As in the file"
            value={options.prevalence}
            onChange={(prevalence) => set({ prevalence })}
          />
        )}
      </div>
    </Section>
  );
}

export function RowsLeftOut({ options: { excludeRows } }: Pick<PanelState, 'options'>) {
  if (excludeRows.length === 0) return null;
  return (
    <Section title={OPTIONS.excludeRows.label}>
      <ul class="entries">
        {excludeRows.map(({ column, value }, at) => {
          const where = `${column} is ${plain(value)}`;
          return (
            <li key={at}>
              <span class="clip">Where {where}</span>
              <Link
                label={`Restore the rows where ${where}`}
                onClick={() => set({ excludeRows: excludeRows.toSpliced(at, 1) })}
              >
                Restore
              </Link>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
