// Numbers that are written with a unit, such as 12 kg.

/** Digits, and then a unit such as `kg`, `sq. ft.`, `m2`, `l/100km` or the `"` of inches. */
export const WITH_UNIT =
  /^([-+−]?[\d.,](?:[\d.,'’\s]*\d)?)\s*([\p{L}°℃℉"](?:[\p{L}\p{M}°²³^ ]|\.(?=.)|\/\d*|(?<=[m^])[23]){0,15})\.?$/u;

/** Equal for `Day`, `day` and `days`. */
export const unitKey = (unit: string): string => unit.toLowerCase().replace(/(?<=..)s$/, '');

/** A few numbers before one of these are measurements. Before any other word they may be names, as 3G and 4G are. */
const KNOWN_UNITS = new Set(
  (
    'mg kg lb oz gram ton mm cm km " ft inch inche mi mile meter metre m² m2 sqft ml dl liter litre ms sec second min ' +
    'minute hr hour day week wk month year yr °c °f ° ℃ kcal cal kw kwh hp mph km/h kmh kmpl mpg bpm mmhg mg/dl mmol/l ' +
    'kb mb gb tb hz ghz pc pt point jahre tage an année jour moi año día 岁 歳 年 天'
  ).split(' '),
);

export const isKnownUnit = (unit: string): boolean =>
  KNOWN_UNITS.has(unitKey(unit).normalize()) || /^[gmlhs]$|\//.test(unit);

/** A count of something, as in `3 nights`. */
export const isCounted = (text: string): boolean => /\d \p{Ll}{3,}$/u.test(text.normalize());

/** The digits of a text that ends in this unit. */
export function beforeUnit(text: string, unit: string): string | undefined {
  const [, digits, own] = WITH_UNIT.exec(text) ?? [];
  return own !== undefined && unitKey(own) === unitKey(unit) ? digits : undefined;
}

/** The unit that most of these texts end in, if there is one. */
export function commonUnit(texts: string[]): string | undefined {
  const units = texts.flatMap((text) => WITH_UNIT.exec(text)?.[2] ?? []);
  return units.find((unit) => units.filter((other) => unitKey(other) === unitKey(unit)).length > texts.length / 2);
}
