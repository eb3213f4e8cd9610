// Each column, and the part that it plays.
import { useSignal } from "@preact/signals";

import { controlFor } from "../engine/problem";
import type { ColumnProfile, Given } from "../engine/protocol";
import { Button, Card, Select } from "../parts/controls";
import { dateOf, figure } from "../parts/numbers";
import { Said, Trouble } from "../parts/sentences";
import { words } from "../words";
import { listOf, plan, settings, settingsProblem, table } from "./state";

const ROLES = ["input", "increasing", "decreasing", "targets", "ignore"] as const;
type Role = (typeof ROLES)[number];
/** The settings that this card's controls make. */
export const ROLE_SETTINGS = ["ignore", "keep", "increasing", "decreasing"];
const PAGE = 60;

/** Those that were named, or else those that the engine took. */
export function currentTargets() {
  const named = listOf(settings.value, "targets");
  return named.length > 0 ? named : (plan.result.value?.casting?.targets ?? []);
}

/** The settings with `name` in no list but those of `roles`. */
function recast(given: Given, name: string, roles: string[]): Given {
  const lists = ["targets", ...ROLE_SETTINGS].map((list) => {
    const others = listOf(given, list).filter((own) => own !== name);
    return [list, roles.includes(list) ? [...others, name] : others] as const;
  });
  return { ...given, ...Object.fromEntries(lists) };
}

/** What was said of the last target does not hold of the next. */
const OF_TARGET: Given = { task: "", positive: "", recall: "", bounds: "", balance: undefined };

export function aimAt(name: string) {
  settings.value = recast({ ...settings.peek(), ...OF_TARGET, targets: [] }, name, ["targets"]);
}

export function Columns({ columns }: { columns: ColumnProfile[] }) {
  const t = words().data;
  const shown = useSignal(PAGE);
  const ignored = new Map(plan.result.value?.casting?.ignored);
  const [given, targets, problem] = [settings.value, currentTargets(), settingsProblem.value];
  const row = (column: ColumnProfile) => {
    const { name, kind } = column;
    const named = ROLES.find((role) => listOf(given, role).includes(name));
    const role = targets.includes(name)
      ? "targets"
      : (named ?? (ignored.has(name) ? "ignore" : "input"));
    const why = named ? undefined : ignored.get(name);
    const change = (to: string) => {
      // An input that the engine would leave out has to be insisted on.
      const isInsisted =
        (why ?? listOf(given, "keep").includes(name)) && to !== "targets" && to !== "ignore";
      const base =
        to === "targets" || role === "targets" ? { ...given, ...OF_TARGET, targets } : given;
      settings.value = recast(base, name, isInsisted ? [to, "keep"] : [to]);
    };
    const fits = (own: Role) => !own.endsWith("creasing") || kind === "number" || kind === "date";
    return (
      <li key={name} class={role}>
        <b>{name}</b>
        <span class="kind">{t.kinds[kind]}</span>
        <span class="hint">
          {summary(column)}
          {column.missing > 0 && ` · ${t.gaps(column.missing)}`}
          {why && (
            <em>
              {t.leftOut}
              <Said sentence={why} />
            </em>
          )}
        </span>
        <Select
          aria-label={t.roleOf(name)}
          value={role}
          options={ROLES.filter(fits).map((own) => [own, t.roles[own]])}
          onChange={change}
        />
      </li>
    );
  };
  return (
    <Card title={t.columnsOf(table.result.value?.source.name ?? "")} class="columns">
      {mendsColumns() && <Trouble problem={problem} />}
      <ul>{columns.slice(0, shown.value).map(row)}</ul>
      {columns.length > shown.value && (
        <Button onClick={() => (shown.value *= 4)}>{t.more(columns.length - shown.value)}</Button>
      )}
    </Card>
  );
}

/** Whether the first setting that the problem names is one of this card's. */
export function mendsColumns() {
  const first = controlFor(settingsProblem.value, Object.keys(words().settings));
  return first !== undefined && ROLE_SETTINGS.includes(first);
}

function summary({ kind, min, max, distinct = 0, commonest = [] }: ColumnProfile) {
  if (min !== undefined && max !== undefined) {
    const label = kind === "date" ? dateOf : figure;
    return words().range(label(min), label(max));
  }
  const some = commonest.slice(0, 4).map((label) => label.slice(0, 24));
  return some.join(", ") + (distinct > some.length ? `, … (${distinct})` : "");
}
