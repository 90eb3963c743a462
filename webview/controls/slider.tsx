interface Props {
  label: string;
  /** The value, as it is shown and read aloud. */
  text: string;
  value: number;
  max: number;
  step: number;
  onMove: (value: number) => void;
  onRelease?: (value: number) => void;
}

export function Slider({ label, text, onMove, onRelease, ...range }: Props) {
  return (
    <label class="slider">
      <span>{text}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        max={range.max}
        step={range.step}
        value={range.value}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
        onChange={(event) => onRelease?.(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
