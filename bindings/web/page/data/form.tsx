// Controls for the engine's settings, each by its name.
import type { Given } from "../engine/protocol";
import { controlFor, type Problem } from "../engine/problem";
import { Field, Select, Switch, Text } from "../parts/controls";
import { named, words } from "../words";

/**
 * Text with an example of it; a menu, whose first choice leaves it to the engine; a menu of the user's
 * own names; yes, no or a guess; a list parted by commas; or a switch that gives a value.
 */
export type Control =
  | { example: string }
  | { menu: readonly string[] }
  | { names: readonly string[] }
  | { on: boolean }
  | "guessed"
  | "list";

export type Controls = Record<string, Control>;

export function Form(props: {
  controls: Controls;
  given: Given;
  /** It is shown by the control that it names, if that is one of these. */
  problem?: Problem | null;
  onChange: (given: Given) => void;
}) {
  const faulty = controlFor(props.problem ?? null, Object.keys(props.controls));
  return (
    <div class="fields">
      {Object.entries(props.controls).map(([name, control]) => (
        <Setting
          key={name}
          name={name}
          control={control}
          value={props.given[name]}
          problem={name === faulty ? props.problem : null}
          onChange={(value) => props.onChange({ ...props.given, [name]: value })}
        />
      ))}
    </div>
  );
}

function Setting(props: {
  name: string;
  control: Control;
  value: Given[string];
  problem?: Problem | null;
  onChange: (value: Given[string]) => void;
}) {
  const t = words();
  const { control, value, problem, onChange } = props;
  const label = named(t.settings, props.name);
  if (typeof control === "object" && "on" in control) {
    // A switch that starts on, such as shuffling, is given only once it is turned off.
    const change = (checked: boolean) => onChange(checked === control.on ? checked : undefined);
    const checked = typeof value === "boolean" ? value : !control.on;
    return <Switch label={label} checked={checked} problem={problem} onChange={change} />;
  }
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const items = (typed: string) => typed.split(/[,，]/).flatMap((own) => own.trim() || []);
  return (
    <Field label={label} problem={problem}>
      {(ties) => {
        if (control === "list") {
          return <Text {...ties} value={text} onChange={(own) => onChange(items(own))} />;
        }
        if (control === "guessed") {
          const options = [
            ["", t.automatic],
            ["true", t.yes],
            ["false", t.no],
          ] as const;
          const change = (own: string) => onChange(own ? own === "true" : undefined);
          return <Select {...ties} value={text} options={options} onChange={change} />;
        }
        if ("example" in control) {
          const placeholder = control.example ? t.suchAs(control.example) : t.automatic;
          return <Text {...ties} value={text} placeholder={placeholder} onChange={onChange} />;
        }
        const options =
          "menu" in control
            ? control.menu.map((own) => [own, named(t.values, own)] as const)
            : control.names.map((own) => [own, own] as const);
        const first = ["group", "row_weight", "record"].includes(props.name) ? t.none : t.automatic;
        return (
          <Select {...ties} value={text} options={[["", first], ...options]} onChange={onChange} />
        );
      }}
    </Field>
  );
}
