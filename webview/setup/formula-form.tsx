// The form for one computed column or for the row filter, with the first values of what is typed in it.
import { useEffect, useRef, useState } from 'preact/hooks';
import { count, counted } from '../../src/core/format';
import { freeName, shortFormula } from '../../src/core/formulas/words';
import type { FormulaDraft, FormulaPreview } from '../../src/core/results/formula-preview';
import type { TableSummary } from '../../src/core/results/report';
import type { PanelState } from '../../src/protocol';
import { Button, Link } from '../controls/buttons';
import { Checkbox, TextField } from '../controls/fields';
import { Note } from '../controls/sections';
import { applyFix, change, command, send, set } from '../host';
import { reading, rounded } from '../wording';
import { FormulaBox } from './formula-box';

/** A pause in typing of so many milliseconds asks for a preview. */
const PAUSE = 120;
const LONGEST_DEFAULT_NAME = 40;

const nameFrom = (formula: string) => shortFormula(formula.replaceAll('`', ''), LONGEST_DEFAULT_NAME);

/** A long fraction is cut short. Other cells stay as they are. */
const shown = (cell: string) => (/\.\d{5}/.test(cell) && Number.isFinite(+cell) ? rounded(+cell) : cell);

function FirstValues({ preview, name }: { preview: Exclude<FormulaPreview, { kind: 'fault' }>; name: string }) {
  const columns = [...preview.sources, { name, cells: preview.values }];
  return (
    <>
      <table class="first-values" aria-label="First values">
        <thead>
          <tr>
            {columns.map(({ name }, at) => (
              <th key={at} title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview.values.map((_, row) => (
            <tr key={row}>
              {columns.map(({ cells }, at) => (
                <td key={at} title={cells[row]}>
                  {shown(cells[row]) || <i class="muted">missing</i>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted" role="status">
        {preview.kind === 'filter'
          ? `Keeps ${count(preview.kept)} of ${counted(preview.rows, 'row')}`
          : `In ${counted(preview.rows, 'row')}: ${reading(preview.summary, rounded)}`}
      </p>
      {preview.doubts.map((doubt) => (
        <Note key={doubt} icon="warning">
          {doubt}
        </Note>
      ))}
    </>
  );
}

function Fault({ preview: { message, fixes } }: { preview: Extract<FormulaPreview, { kind: 'fault' }> }) {
  return (
    <div class="fault" role="alert">
      <Note icon="error">{message}</Note>
      {fixes.map((fix) => (
        <Link key={fix.title} onClick={() => applyFix(fix)}>
          {fix.title}
        </Link>
      ))}
    </div>
  );
}

/** The latest preview, which stays on view until the next has come, and whether it is that of this very draft. */
function usePreview({ formula: requested, options }: PanelState, draft: FormulaDraft) {
  const key = JSON.stringify([draft.formula, draft.name, draft.replaces]);
  const isBlank = draft.formula.trim() === '';
  const last = useRef<{ key: string; preview: FormulaPreview } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => isBlank || send({ kind: 'formula', draft, key }), PAUSE);
    return () => clearTimeout(timer);
  }, [key, JSON.stringify(options)]);
  if (isBlank) last.current = null;
  else if (requested?.status === 'done' && requested.value.key === key) last.current = requested.value;
  const failure = requested?.status === 'failed' && !isBlank ? requested.message : null;
  return { preview: last.current?.preview, isCurrent: last.current?.key === key, failure };
}

interface Props {
  state: PanelState;
  table: TableSummary;
  /** What the form starts from. */
  start: FormulaDraft;
  onClose: () => void;
}

export function FormulaForm({ state, table, start, onClose }: Props) {
  const { replaces } = start;
  const isFilter = start.name === null;
  const [formula, setFormula] = useState(start.formula);
  // A name that was taken from the formula goes on following it.
  const [typedName, setName] = useState(start.name === nameFrom(start.formula) ? '' : (start.name ?? ''));
  const [isTarget, setIsTarget] = useState(false);
  // Enter may come before the preview does, and then waits for it.
  const [entered, setEntered] = useState(false);
  const columns = table.columns.filter(({ name }) => name !== replaces);
  const defaultName = freeName(nameFrom(formula), columns);
  const name = typedName.trim() || defaultName;
  const { preview, isCurrent, failure } = usePreview(state, { formula, name: isFilter ? null : name, replaces });
  const fault = preview?.kind === 'fault' ? preview : null;
  const isBarred = formula.trim() === '' || (isCurrent && (fault !== null || preview!.badName !== null));

  useEffect(() => {
    if (!entered || !(isCurrent || isBarred || failure)) return;
    setEntered(false);
    if (isBarred || !isCurrent) return;
    if (isFilter) set({ where: formula.trim() });
    else change({ kind: 'compute', name, formula: formula.trim(), replaces, as: isTarget ? 'target' : undefined });
    onClose();
  });

  return (
    <div
      class="formula-form"
      role="group"
      aria-label={isFilter ? 'Row filter' : 'Computed column'}
      onKeyDown={(event) => event.key === 'Escape' && onClose()}
    >
      <span>{isFilter ? 'Train on the rows where' : 'Formula'}</span>
      <FormulaBox
        label="Formula"
        placeholder={isFilter ? 'age >= 18 and region != "test"' : 'weight / height ^ 2'}
        value={formula}
        columns={columns}
        fault={isCurrent ? fault : null}
        onInput={setFormula}
        onEnter={() => setEntered(true)}
      />
      {failure && <Note icon="error">{failure}</Note>}
      {preview?.kind === 'fault' && <Fault preview={preview} />}
      {preview && preview.kind !== 'fault' && <FirstValues preview={preview} name={isFilter ? 'Row' : name} />}
      {!isFilter && (
        <div onKeyDown={(event) => event.key === 'Enter' && setEntered(true)}>
          <TextField label="Name" placeholder={defaultName} value={typedName} onInput={setName} />
        </div>
      )}
      {preview?.badName && <Note icon="error">{preview.badName}</Note>}
      {!isFilter && replaces === undefined && (
        <Checkbox checked={isTarget} onChange={setIsTarget}>
          Make it the target
        </Checkbox>
      )}
      <div class="row end">
        <Link onClick={() => command('explainFormulas')}>Help</Link>
        <Button onClick={onClose}>Cancel</Button>
        <Button primary disabled={isBarred} onClick={() => setEntered(true)}>
          {isFilter || replaces !== undefined ? 'Apply' : 'Add column'}
        </Button>
      </div>
    </div>
  );
}
