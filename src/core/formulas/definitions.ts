// The formulas of one table or model, checked together: each may use the file's columns and the other computed ones.
import { count, list } from '../format';
import { LIMITS } from '../limits';
import type { Computed } from '../options/options';
import type { Source } from '../results/recipe';
import { hintAt, nameSpeller } from '../selection/names';
import { checkFormula, CONSTANTS } from './check';
import { asTest } from './convert';
import type { Formula, ValueType } from './formula';
import type { Stretch } from './grammar';
import { FormulaFault, namesWritten, parseFormula, type WrittenName } from './parse';
import { writtenName } from './words';

export interface Definition {
  formula: Formula;
  /** The file's columns that it is made from, also by way of other formulas. */
  sources: Source[];
  /** The computed columns that it is made from, each after those that it needs. */
  earlier: string[];
}

export interface Definitions {
  /** These throw a `FormulaFault`. */
  column(name: string): Definition;
  filter(text: string): Definition;
}

export interface FileColumns {
  names: string[];
  /** Throws a `FormulaFault` for a column whose cells cannot be used. */
  sourceOf(name: string, at: Stretch): Source;
  mergeSpellings: boolean;
}

/** Its message names the column at fault, so each formula that uses that column can pass it on as it is. */
class NamedFault extends FormulaFault {}

const typeOf = (source: Source): ValueType => (source.kind === 'number' ? 'number' : source.dates ? 'date' : 'text');

/** A name such as Weight (kg) breaks a formula in many ways, none of which says what is wrong. */
function unquotedName(text: string, { stretch }: FormulaFault, names: string[]): FormulaFault | undefined {
  const bare = text.replaceAll(/`[^`]*`|"[^"]*"/g, (quoted) => '`'.repeat(quoted.length));
  const [name] = names
    .filter((name) => writtenName(name) !== name && /\p{L}/u.test(name) && !/^(and|or|not|in)$/i.test(name))
    .filter((name) => {
      const from = bare.indexOf(name, stretch.from - name.length);
      return from >= 0 && from <= stretch.to;
    })
    .sort((a, b) => b.length - a.length);
  if (name === undefined) return undefined;
  const from = bare.indexOf(name, stretch.from - name.length);
  return new FormulaFault(`This name needs backticks: ${writtenName(name)}.`, { from, to: from + name.length });
}

/** Why a computed column cannot have its name, or null if it can. */
export function nameFault(computed: Computed[], position: number, fileNames: string[]): string | null {
  const { name } = computed[position];
  if (position >= LIMITS.formulas) return `There can be ${count(LIMITS.formulas)} computed columns.`;
  if (name.trim() === '') return 'A computed column needs a name.';
  if (fileNames.includes(name)) return `The file already has a column ${name}. Give the computed one another name.`;
  const isRepeated = computed.findIndex((other) => other.name === name) < position;
  return isRepeated ? `Two computed columns are named ${name}.` : null;
}

/** The computed columns must have no `nameFault`. Each is checked when it is first asked for. */
export function definitionsOf(computed: Computed[], file: FileColumns): Definitions {
  const texts = new Map(computed.map(({ name, formula }) => [name, formula]));
  const names = [...file.names, ...texts.keys()];
  const known = new Set(names);
  const spell = nameSpeller(names);
  const outcomes = new Map<string, Definition | FormulaFault>();
  /** The columns whose formulas are being checked, each for the sake of the one before. */
  const open: string[] = [];

  function earlierColumn(name: string, at: Stretch): Definition {
    if (open.includes(name)) {
      const others = open.slice(open.indexOf(name) + 1);
      const way = others.length > 0 ? `, by way of ${list(others)}` : '';
      throw new NamedFault(`${name} cannot be made from itself${way}.`, at);
    }
    try {
      return column(name);
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      const opening = error instanceof NamedFault ? '' : `The formula of ${name} has a fault. `;
      throw new NamedFault(opening + error.message, at);
    }
  }

  function define(text: string, isFilter: boolean): Definition {
    const written = parseFormula(text);
    // The other formulas are checked first, so that a chain of them is not as deep as all of them together.
    const used = new Map<string, Definition>();
    for (const part of namesWritten(written)) {
      const name = spell(part.name);
      if (texts.has(name)) used.set(name, earlierColumn(name, part));
    }
    const sources = new Set([...used.values()].flatMap((definition) => definition.sources));

    function lookUp(part: WrittenName) {
      const name = spell(part.name);
      const column = (type: ValueType): Formula => ({ kind: 'column', type, name });
      if (used.has(name)) return { formula: column(used.get(name)!.formula.type) };
      if (known.has(name)) {
        const source = file.sourceOf(name, part);
        sources.add(source);
        return { formula: column(typeOf(source)), source };
      }
      const constant = !part.quoted && CONSTANTS.get(name.toLowerCase());
      if (constant) return { formula: constant };
      const isCompared = /(=|<>|\bin\s*[([][^)\]]*)\s*$/i.test(text.slice(Math.max(0, part.from - 200), part.from));
      const advice = isCompared && !part.quoted ? ` A text stands in quotation marks: "${name}".` : '';
      throw new FormulaFault(`There is no column ${writtenName(name)}.${advice} ${hintAt(name, names)}`, part);
    }

    const checked = checkFormula(written, { lookUp, mergeSpellings: file.mergeSpellings });
    if (sources.size === 0) throw new FormulaFault('A formula has to use a column.', written);
    const source = checked.kind === 'column' && !used.has(checked.name) ? [...sources][0] : undefined;
    const formula = isFilter ? asTest({ formula: checked, written, source }) : checked;
    if (formula.type === 'date') {
      const advice = 'Take a part with year(…) or month(…), or count days(from, to).';
      throw new FormulaFault(`This gives a date, which a model cannot use. ${advice}`, written);
    }
    const earlier = new Set([...used].flatMap(([name, definition]) => [...definition.earlier, name]));
    return { formula, sources: [...sources], earlier: [...earlier] };
  }

  function attempt(text: string, isFilter: boolean): Definition | FormulaFault {
    try {
      return define(text, isFilter);
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      // A column may be named by its formula, and that text is then not meant as the name.
      const meant = names.filter((name) => !open.includes(name) && texts.get(name)?.trim() !== name);
      return (text.length <= LIMITS.formulaLength && unquotedName(text, error, meant)) || error;
    }
  }

  function orThrow(outcome: Definition | FormulaFault): Definition {
    if (outcome instanceof FormulaFault) throw outcome;
    return outcome;
  }

  function column(name: string): Definition {
    if (!outcomes.has(name)) {
      open.push(name);
      outcomes.set(name, attempt(texts.get(name)!, false));
      open.pop();
    }
    return orThrow(outcomes.get(name)!);
  }

  return { column, filter: (text) => orThrow(attempt(text, true)) };
}
