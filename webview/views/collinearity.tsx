import { list, significant } from '../../src/core/format';
import { COLLINEAR, SEVERE } from '../../src/core/limits';
import type { Collinearity as Found, ColumnReport } from '../../src/core/results/report';
import { Button, Icon } from '../controls/buttons';
import { Copyable } from '../controls/copyable';
import { Note, Section } from '../controls/sections';
import { Table } from '../controls/table';
import { change } from '../host';
import { Absent, type ViewProps } from './analysis';

/** With more columns than this, a cell has room for its sign only. */
const LEGIBLE_COLUMNS = 12;

const perTerm = ({ vif, degreesOfFreedom }: ColumnReport) => (vif ?? 1) ** (1 / Math.max(1, degreesOfFreedom));

function HeatMap({ names, correlations }: Found) {
  const legible = names.length <= LEGIBLE_COLUMNS;
  const digits = (value: number) => (Math.abs(value) < 0.005 ? '0' : value.toFixed(2));
  const grid = () => [['', ...names], ...correlations.map((row, at) => [names[at], ...row.map(digits)])];
  return (
    <Copyable label="Correlations" grid={grid}>
      <div class="scroll" tabIndex={0} role="group" aria-label="Heat map">
        <table aria-label="Correlations" class={legible ? 'matrix heat' : 'matrix heat dense'}>
          <thead>
            <tr>
              <td />
              {names.map((name, at) => (
                <th key={at} scope="col" title={name} aria-label={name}>
                  {(legible || at === 0 || at % 5 === 4) && at + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {correlations.map((row, at) => (
              <tr key={at}>
                <th scope="row" title={names[at]}>
                  <span class="clip">{names[at]}</span> <span class="muted">{at + 1}</span>
                </th>
                {row.map((value, other) => (
                  <td
                    key={other}
                    class={other === at ? 'self' : value > 0 ? 'up' : 'down'}
                    style={{ '--strength': Math.abs(value) }}
                    title={`${names[at]} and ${names[other]}: ${digits(value)}`}
                    aria-label={digits(value)}
                  >
                    {other === at
                      ? ''
                      : legible
                        ? digits(value).replace('0.', '.')
                        : Math.abs(value) < 0.3
                          ? ''
                          : value > 0
                            ? '+'
                            : '−'}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Copyable>
  );
}

function Inflation({ columns }: { columns: ColumnReport[] }) {
  return (
    <Section title="Variance inflation" detail={`flagged from ${COLLINEAR} per term`}>
      <Table
        label="Variance inflation factors"
        rows={columns.toSorted((a, b) => perTerm(b) - perTerm(a))}
        columns={[
          { title: 'Column', text: true, cell: (column) => column.name },
          {
            title: 'VIF',
            hint: 'How many times the other columns multiply the variance of its estimate',
            cell: (column) => significant(column.vif!),
          },
          {
            title: 'Per term',
            hint: 'The VIF to the power of 1/df, which compares across categories and numbers',
            cell: (column) => (
              <>
                {perTerm(column) >= COLLINEAR && (
                  <Icon name={perTerm(column) >= SEVERE ? 'warning' : 'info'} label="collinear" />
                )}{' '}
                {significant(perTerm(column))}
              </>
            ),
          },
          { title: 'Moves with', text: true, cell: (column) => <span class="muted">{list(column.partners, 3)}</span> },
        ]}
      />
    </Section>
  );
}

export function Collinearity({ state }: ViewProps) {
  const found = state.report?.collinearity;
  if (!found)
    return <Absent state={state}>Collinearity was not measured: there are too few columns, or too many terms.</Absent>;
  const { groups, equations, flipped } = found;
  const measured = state.report!.columns.filter((column) => column.vif !== null);
  const clean =
    groups.length + equations.length + flipped.length === 0 && measured.every((column) => perTerm(column) < COLLINEAR);
  return (
    <>
      {clean && <Note icon="pass">No column is collinear with the others.</Note>}
      {groups.length > 0 && (
        <Section title="Columns that move together">
          {groups.map(({ columns, representative }, at) => (
            <div key={at} class="chip">
              <span>{list(columns, 12)}</span>
              <Button
                onClick={() => change({ kind: 'leaveOut', columns: columns.filter((name) => name !== representative) })}
              >
                Keep only {representative}
              </Button>
            </div>
          ))}
        </Section>
      )}
      {found.names.length > 1 && (
        <Section title="Correlations" detail="deeper is stronger">
          <HeatMap {...found} />
        </Section>
      )}
      {measured.length > 0 && <Inflation columns={measured} />}
      {equations.length > 0 && (
        <Section title="Exact dependencies">
          {equations.map((equation, at) => (
            <code key={at}>{equation}</code>
          ))}
        </Section>
      )}
      {flipped.length > 0 && (
        <Section title="Flipped signs">
          {flipped.map(({ term, partners }, at) => (
            <Note key={at} icon="arrow-swap">
              Beside {list(partners)}, the effect of {term} has the opposite sign to its effect alone.
            </Note>
          ))}
        </Section>
      )}
    </>
  );
}
