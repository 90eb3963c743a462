import { count, significant } from '../../../src/core/format';
import { Copyable } from '../../controls/copyable';

/** Weights need not be whole. */
const amount = (value: number) => (Math.abs(value - Math.round(value)) < 1e-6 ? count(value) : significant(value));

/** `counts` is [actual][predicted]. */
export function Confusion({ classes, counts }: { classes: string[]; counts: number[][] }) {
  const grid = () => [
    ['', ...classes.map((label) => `predicted ${label}`)],
    ...counts.map((row, actual) => [`actual ${classes[actual]}`, ...row.map(amount)]),
  ];
  return (
    <Copyable label="Confusion matrix" grid={grid}>
      <div class="scroll">
        <table aria-label="Confusion matrix" class="matrix confusion">
          <thead>
            <tr>
              <td />
              {classes.map((label) => (
                <th key={label} scope="col">
                  <small>predicted</small> {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {counts.map((row, actual) => {
              const total = row.reduce((sum, value) => sum + value, 0) || 1;
              return (
                <tr key={actual}>
                  <th scope="row">
                    <small>actual</small> {classes[actual]}
                  </th>
                  {row.map((value, predicted) => (
                    <td
                      key={predicted}
                      class={predicted === actual ? 'down right' : 'up'}
                      style={{ '--strength': value / total }}
                    >
                      {amount(value)}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Copyable>
  );
}
