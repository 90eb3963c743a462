// What helped, step by step. A step opens its effect chart under itself.
import { useState } from 'preact/hooks';
import type { StepInWords } from '../../src/core/explain/steps';
import { counted, signed } from '../../src/core/format';
import type { OpenChart } from '../../src/protocol';
import { Icon, Link, Tool } from '../controls/buttons';
import { usePage } from '../controls/pager';
import { change, send } from '../host';
import { EffectChartView } from '../views/coefficients/effect-chart';

const FIRST_STEPS = 3;
const STEPS_PER_PAGE = 15;

/** Less than the last digit of the losses beside it. */
const SLIGHT_GAIN = 0.0001;

const gainText = (gain: number) => (Math.abs(gain) < SLIGHT_GAIN ? 'slight' : signed(-gain, 2));

const idOf = ({ kind, columns }: StepInWords) => `step ${JSON.stringify([kind, columns])}`;

interface Props {
  /** The panel's one open chart, which may be another step's or the table's. */
  chart: OpenChart | null;
  editable: boolean;
}

function Step({ step, chart, editable }: Props & { step: StepInWords }) {
  const { title, gain, kind, columns, remove } = step;
  const group = idOf(step);
  const open = chart?.group === group;
  const toggle = () =>
    send({ kind: 'chart', request: open ? null : { group, column: columns[0], by: columns.at(1) ?? null } });
  return (
    <>
      <tr>
        <td class="text">
          {kind === 'curve' || kind === 'rules' || kind === 'levels' ? (
            <Link title="Show its effect chart" aria-expanded={open} onClick={toggle}>
              {title}
            </Link>
          ) : (
            title
          )}
        </td>
        <td title="Its share of the change in held-out log loss">{gain !== null && gainText(gain)}</td>
        <td>{editable && remove && <Tool icon="close" label={`Remove: ${title}`} onClick={() => change(remove)} />}</td>
      </tr>
      {open && (
        <tr>
          <td class="text" colSpan={3}>
            <EffectChartView chart={chart} columns={columns} />
          </td>
        </tr>
      )}
    </>
  );
}

export function Steps({ steps, ...props }: Props & { steps: StepInWords[] }) {
  const [all, setAll] = useState(false);
  const { page, pager } = usePage(steps, STEPS_PER_PAGE, 'steps');
  return (
    <>
      <table class="steps" aria-label="What helped">
        <tbody>
          {(all ? page : steps.slice(0, FIRST_STEPS)).map((step) => (
            <Step key={idOf(step)} step={step} {...props} />
          ))}
        </tbody>
      </table>
      {steps.length > FIRST_STEPS && (
        <div class="row">
          <Link aria-expanded={all} onClick={() => setAll(!all)}>
            <Icon name={all ? 'chevron-up' : 'chevron-down'} />
            {all ? 'Fewer steps' : counted(steps.length - FIRST_STEPS, 'more step')}
          </Link>
          {all && pager}
        </div>
      )}
    </>
  );
}
