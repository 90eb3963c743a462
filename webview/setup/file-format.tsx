import { OPTIONS } from '../../src/core/options/descriptions';
import type { Options } from '../../src/core/options/options';
import type { TableSummary } from '../../src/core/results/report';
import { Link } from '../controls/buttons';
import { Select } from '../controls/fields';
import { command, set } from '../host';
import { naming, OptionControl, withAuto } from './option-control';

const HEADERS = { true: 'First row', false: 'None' };

export function FileFormat({ options, format }: { options: Options; format: TableSummary['format'] | undefined }) {
  const chosen = options.header?.toString();
  return (
    <>
      <OptionControl name="separator" options={options} found={format?.separator} />
      <OptionControl name="decimal" options={options} found={format?.decimal} />
      <Select
        {...naming(OPTIONS.header)}
        value={chosen ?? ''}
        choices={withAuto(HEADERS, chosen ? undefined : format?.header.toString())}
        onChange={(header) => set({ header: header ? header === 'true' : null })}
      />
      <OptionControl name="allRows" options={options} />
      <div class="field">
        <span class="name">{OPTIONS.encoding.label}</span>
        <span class="row">
          {options.encoding ?? format?.encoding}
          <Link label="Change encoding" onClick={() => command('chooseEncoding')}>
            Change…
          </Link>
        </span>
      </div>
    </>
  );
}
