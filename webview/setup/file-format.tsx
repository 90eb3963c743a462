import type { FileOptions } from '../../src/core/options/options';
import { Link } from '../controls/buttons';
import { Select, type Choice } from '../controls/fields';
import { command, set } from '../host';

const SEPARATORS = { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' };
const DECIMALS = { '.': 'Point', ',': 'Comma' };
const HEADERS = { true: 'First row', false: 'None' };

/** The choices, after one that leaves it to the file and says what was found there. */
function withAuto<T extends string>(texts: Record<T, string>, found: T | undefined, chosen: unknown) {
  const auto = found === undefined || chosen !== undefined ? 'Auto' : `Auto (${texts[found].toLowerCase()})`;
  return [['', auto], ...Object.entries(texts)] as unknown as Choice<T | ''>[];
}

export function FileFormat({ options, format }: { options: FileOptions; format: Required<FileOptions> | undefined }) {
  return (
    <>
      <Select
        label="Separator"
        value={options.separator ?? ''}
        choices={withAuto(SEPARATORS, format?.separator, options.separator)}
        onChange={(separator) => set({ separator: separator || null })}
      />
      <Select
        label="Decimal mark"
        value={options.decimal ?? ''}
        choices={withAuto(DECIMALS, format?.decimal, options.decimal)}
        onChange={(decimal) => set({ decimal: decimal || null })}
      />
      <Select
        label="Header"
        value={options.header === undefined ? '' : `${options.header}`}
        choices={withAuto(HEADERS, format && `${format.header}`, options.header)}
        onChange={(header) => set({ header: header ? header === 'true' : null })}
      />
      <div class="field">
        <span class="name">Encoding</span>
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
