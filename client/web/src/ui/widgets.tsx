// The small controls that every panel is made of.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { artUrl } from "../draw/art";
import { numberText } from "../language";
import { wrap } from "../maths";
import type { Level } from "../net/messages";
import { say } from "../sentences";
import { sentence, valueLabel } from "../state/labels";

export function Icon({ name }: { name: string }) {
  return <span class="icon" style={{ "--icon": `url("${artUrl(`icons/${name}`)}")` }} />;
}

export function Art({ name }: { name: string }) {
  return <img class="art" src={artUrl(name)} alt="" draggable={false} />;
}

interface ButtonProps {
  label: string;
  icon?: string;
  /** "icon" shows the label only as a tip. */
  look?: "icon" | "icon main" | "plain" | "main" | "danger" | "wide";
  /** A longer name, for those who cannot see what the button is next to. */
  detail?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** It takes the focus when it appears, as what had the focus has gone. */
  first?: boolean;
  /** Why it is not allowed, if it is not. */
  reason?: string;
  /** Without this, the button submits its form. */
  onClick?(): void;
}

/** A disabled button keeps the focus, which a keyboard user would otherwise lose. */
export function Button({
  label,
  icon,
  look = "plain",
  detail,
  pressed,
  disabled: idle,
  reason,
  first,
  onClick,
}: ButtonProps) {
  const element = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (first) element.current?.focus();
  }, []);
  const disabled = reason ? true : idle;
  const bare = look.startsWith("icon");
  // One who speaks to the page says what they see, so its name must hold that in every language.
  const holdsLabel = bare || !detail || detail.toLowerCase().includes(label.toLowerCase());
  return (
    <button
      ref={element}
      type={onClick ? "button" : "submit"}
      class={`button ${look.replace("icon", "bare")}`}
      aria-label={holdsLabel ? (detail ?? (bare ? label : undefined)) : `${label}: ${detail}`}
      title={reason || (bare ? label : undefined)}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface TileProps {
  art: string;
  label: string;
  help?: string;
  count?: number;
  pressed: boolean;
  /** Why it is not allowed, if it is not. It still takes clicks, so that they can be explained. */
  reason: string;
  onClick(): void;
}

export function Tile({ art, label, help, count, pressed, reason, onClick }: TileProps) {
  return (
    <button
      type="button"
      class="tile"
      title={reason || help}
      aria-pressed={pressed}
      aria-disabled={reason !== ""}
      onClick={onClick}
    >
      <Art name={art} />
      <bdi class="tile-label">{label}</bdi>
      {count ? <span class="count">{numberText(count)}</span> : null}
    </button>
  );
}

/** Why the controls beside it are not allowed. Shows nothing if there is no text. */
export function Reason({ text }: { text: string }) {
  if (!text) return null;
  return (
    <p class="reason">
      <Icon name="lock" />
      {text}
    </p>
  );
}

/** It always has a name beside it. */
export function Swatch({ colour }: { colour?: string }) {
  return <span class="swatch" style={{ "--colour": colour }} />;
}

interface SwitchProps {
  label: string;
  help?: string;
  on: boolean;
  disabled?: boolean;
  onFlip(on: boolean): void;
}

export function Switch({ label, help, on, disabled, onFlip }: SwitchProps) {
  const id = useId();
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={on}
      aria-disabled={disabled}
      aria-labelledby={id}
      aria-describedby={help && `${id}-help`}
      onClick={() => disabled || onFlip(!on)}
    >
      <b id={id}>{label}</b>
      {help && (
        <span id={`${id}-help`} class="help">
          {help}
        </span>
      )}
    </button>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="section" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  unit?: string;
  /** How the value reads, if not as a number and a unit. */
  text?: string;
  help?: string;
  disabled?: boolean;
  onInput(value: number): void;
  onRelease?(value: number): void;
  /** Shown after the value. */
  children?: ComponentChildren;
}

export function Slider({
  label,
  value,
  min,
  max,
  step = 1,
  unit = "",
  text = valueLabel(value, unit),
  help,
  disabled,
  onInput,
  onRelease,
  children,
}: SliderProps) {
  const id = useId();
  const release = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    onRelease?.(currentTarget.valueAsNumber);
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <span class="value">{text}</span>
      {children}
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        disabled={disabled}
        aria-valuetext={text}
        aria-describedby={help && `${id}-help`}
        style={{ "--share": String((value - min) / (max - min)) }}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
        onChange={release}
        onPointerUp={release}
        onBlur={release}
      />
      {help && (
        <p id={`${id}-help`} class="help">
          {help}
        </p>
      )}
    </div>
  );
}

interface ChoiceProps<Name> {
  legend: string;
  options: {
    name: Name;
    label: string;
    help?: string;
    icon?: string;
    art?: string;
    swatch?: string;
  }[];
  value: Name;
  disabled?: boolean;
  /** The arrow keys only move the focus, as passing through an option would do harm. */
  deliberate?: boolean;
  onChoose(name: NoInfer<Name>): void;
}

const MOST_IN_A_ROW = 7;

function moveWithoutChoosing(event: KeyboardEvent): void {
  const input = event.currentTarget as HTMLInputElement;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const all = [...(input.closest("fieldset")?.querySelectorAll("input") ?? [])];
  if (step) all[wrap(all.indexOf(input) + step, all.length)].focus();
  else if (event.key === "Enter") input.click();
  else return;
  event.preventDefault();
}

/** One of a few, side by side. An option with `art` or a `swatch` shows only that. */
export function Choice<Name extends string | number>({
  legend,
  options,
  value,
  disabled,
  deliberate,
  onChoose,
}: ChoiceProps<Name>) {
  const group = useId();
  return (
    <fieldset class={options.length > MOST_IN_A_ROW ? "choice many" : "choice"} disabled={disabled}>
      <legend class="unseen">{legend}</legend>
      {options.map(({ name, label, help, icon, art, swatch }) => (
        <label key={name} title={art || swatch ? label : help}>
          <input
            type="radio"
            name={group}
            checked={name === value}
            onChange={() => onChoose(name)}
            onKeyDown={deliberate ? moveWithoutChoosing : undefined}
          />
          <span class="option">
            {icon && <Icon name={icon} />}
            {art && <Art name={art} />}
            {swatch && <Swatch colour={swatch} />}
            <span class={(art || swatch) && "unseen"}>{label}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

interface SelectProps<Name> {
  label: string;
  options: { name: Name; label: string }[];
  value: Name;
  /** The label is only for those who cannot see what it is next to. */
  bare?: boolean;
  onChoose(name: NoInfer<Name>): void;
}

/** One of many. */
export function Select<Name extends string | number>({
  label,
  options,
  value,
  bare,
  onChoose,
}: SelectProps<Name>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChoose(options[event.currentTarget.selectedIndex].name)}
      >
        {options.map((option) => (
          <option key={option.name} value={option.name}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

/** For a view that takes the whole page. */
export function BackButton({ to, onClick }: { to: string; onClick(): void }) {
  return (
    <Button
      icon="left"
      label={say("common.back")}
      detail={say("common.back_to_to", { to })}
      first
      onClick={onClick}
    />
  );
}

interface FieldProps {
  label: string;
  value: string;
  /** In characters. */
  most: number;
  required?: boolean;
  placeholder?: string;
  first?: boolean;
  code?: boolean;
  onInput(value: string): void;
}

export function Field({
  label,
  value,
  most,
  required,
  placeholder,
  first,
  code,
  onInput,
}: FieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        dir="auto"
        class={code ? "code" : undefined}
        autocomplete="off"
        autocapitalize={code ? "off" : undefined}
        spellcheck={false}
        autofocus={first}
        maxLength={most}
        {...{ value, required, placeholder }}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

/** A field for paragraphs, which grows with them. */
export function TextArea({
  label,
  value,
  most,
  placeholder,
  rows = 3,
  onInput,
}: FieldProps & { rows?: number }) {
  const element = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const area = element.current as HTMLTextAreaElement;
    area.style.minHeight = "0";
    area.style.minHeight = `${area.scrollHeight + 3}px`;
  }, [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <textarea
        ref={element}
        dir="auto"
        maxLength={most}
        {...{ value, rows, placeholder }}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {value.length > 0.9 * most && (
        <small class="help">{say("common.characters", { some: value.length, most })}</small>
      )}
    </label>
  );
}

/** Shows nothing if there is no text. */
export function Message({ level, text }: { level: Level; text: string }) {
  if (!text) return null;
  return (
    <p class={`message ${level}`} role={level === "error" ? "alert" : "status"}>
      <Icon name={level === "info" ? "help" : "warning"} />
      <span>{sentence(text)}</span>
    </p>
  );
}

export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
