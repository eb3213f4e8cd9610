import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

import type { Problem } from "../engine/problem";
import { Icon, type IconName } from "./icons";
import { plain, typed } from "./numbers";
import { Trouble } from "./sentences";

export function Button(props: {
  icon?: IconName;
  /** For a button with no words of its own, or with too few. */
  label?: string;
  primary?: boolean;
  quiet?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}) {
  const kind = props.primary ? "primary" : props.quiet ? "quiet" : "plain";
  return (
    <button
      type="button"
      class={props.children === undefined ? `${kind} square` : kind}
      aria-label={props.label}
      aria-pressed={props.pressed}
      title={props.label}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </button>
  );
}

export function FileButton(props: {
  label: string;
  primary?: boolean;
  multiple?: boolean;
  folder?: boolean;
  onFiles: (files: File[]) => void;
}) {
  return (
    <label class={`button ${props.primary ? "primary" : "plain"}`}>
      <input
        class="unseen"
        type="file"
        multiple={props.multiple}
        ref={(input) => {
          if (input) input.webkitdirectory = props.folder ?? false;
        }}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // The same file may be chosen again, once it is mended.
          input.value = "";
          if (files.length > 0) props.onFiles(files);
        }}
      />
      {props.label}
    </label>
  );
}

export type Options<T extends string = string> = readonly (readonly [value: T, label: string])[];

/** Radio buttons, side by side. */
export function Segments<T extends string>(props: {
  label: string;
  value: T;
  options: Options<T>;
  onChange: (value: T) => void;
}) {
  const name = useId();
  return (
    <span class="segments" role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, label]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span>{label}</span>
        </label>
      ))}
    </span>
  );
}

/** What ties a control to its label and to its problem. */
interface Ties {
  id?: string;
  disabled?: boolean;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
}

/** A control under its label, and over any problem that it can mend. */
export function Field(props: {
  label: string;
  problem?: Problem | null;
  wide?: boolean;
  children: (ties: Ties) => ComponentChildren;
}) {
  const id = useId();
  const ties = props.problem ? { "aria-invalid": true, "aria-describedby": `${id}-problem` } : {};
  return (
    <div class={props.wide || props.problem ? "field wide" : "field"}>
      <label for={id}>{props.label}</label>
      {props.children({ id, ...ties })}
      <Trouble id={`${id}-problem`} problem={props.problem} />
    </div>
  );
}

export function Select({
  value,
  options,
  onChange,
  ...ties
}: Ties & { value: string; options: Options; onChange: (value: string) => void }) {
  return (
    <select {...ties} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map(([own, label]) => (
        <option key={own} value={own}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** While it has the focus it shows what was typed, whatever its value has been made into. */
export function Text({
  value,
  onChange,
  ...rest
}: Ties & {
  value: string;
  placeholder?: string;
  list?: string;
  onChange: (value: string) => void;
}) {
  const draft = useSignal<string | null>(null);
  return (
    <input
      type="text"
      autocomplete="off"
      spellcheck={false}
      {...rest}
      value={draft.value ?? value}
      onInput={({ currentTarget }) => {
        draft.value = currentTarget.value;
        onChange(currentTarget.value);
      }}
      onBlur={() => (draft.value = null)}
    />
  );
}

/** It passes on only what is a number, and goes back to that if it is left with anything else. */
export function NumberText({
  value,
  onChange,
  ...ties
}: Ties & { value: number; onChange: (value: number) => void }) {
  const isSound = useSignal(true);
  return (
    <span class="number-text" onFocusOut={() => (isSound.value = true)}>
      <Text
        {...ties}
        aria-invalid={!isSound.value}
        value={plain(value)}
        onChange={(text) => {
          const number = typed(text);
          isSound.value = number !== undefined;
          if (number !== undefined) onChange(number);
        }}
      />
    </span>
  );
}

export function Switch(props: {
  label: string;
  checked: boolean;
  problem?: Problem | null;
  onChange: (checked: boolean) => void;
}) {
  return (
    <div class="field wide">
      <label class="switch">
        <input
          type="checkbox"
          checked={props.checked}
          onChange={(event) => props.onChange(event.currentTarget.checked)}
        />
        {props.label}
      </label>
      <Trouble problem={props.problem} />
    </div>
  );
}

/** A part that is folded away until it is wanted, or until it is `needed`. */
export function Fold(props: { title: string; needed?: boolean; children: ComponentChildren }) {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (props.needed && details.current) details.current.open = true;
  }, [props.needed]);
  return (
    <details ref={details}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

export function Card(props: {
  title: string;
  class?: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  const id = useId();
  return (
    <section class={`card ${props.class ?? ""}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

/** For a table that may be larger than its place. The keyboard can scroll it too. */
export function Scroller(props: { label: string; children: ComponentChildren }) {
  return (
    <div class="scroller" role="group" aria-label={props.label} tabIndex={0}>
      {props.children}
    </div>
  );
}
