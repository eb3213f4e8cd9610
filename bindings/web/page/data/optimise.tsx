// The inputs at which the model says what is wanted.
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";

import { engine } from "../engine/engine";
import { controlFor, Refusal } from "../engine/problem";
import type { About, Estimate, Given, Input, Optimum, Search } from "../engine/protocol";
import { Task } from "../engine/task";
import { Button, Card, Field, Fold, Scroller, Segments, Select, Text } from "../parts/controls";
import { download } from "../parts/download";
import { dateOf, figure, plain, typed } from "../parts/numbers";
import { Notes, Trouble } from "../parts/sentences";
import { words } from "../words";
import { inWords, NotForDynamic, setting } from "./explore";
import { type Controls, Form } from "./form";
import { type Fitted, listOf, step } from "./state";

const OPTIONS: Controls = {
  count: { example: "3" },
  continuous: "list",
  explore: { on: true },
  extrapolate: { on: true },
};

type Limits = Partial<Record<"fix" | "low" | "high", string>>;
interface Wish {
  sense: "maximize" | "minimize" | "aim";
  goal: string;
  aim: string;
  limits: Map<string, Limits>;
  require: string;
  options: Given;
}

function searchOf({ sense, goal, aim, limits, require, options }: Wish): Search {
  const value = typed(aim);
  if (sense === "aim" && value === undefined) {
    throw new Refusal({ say: (t) => t.data.needsNumber, setting: "aim" });
  }
  const count = String(options.count ?? "").trim();
  if (!/^\d{0,6}$/.test(count))
    throw new Refusal({ say: (t) => t.data.needsCount, setting: "count" });
  const free = [...limits].filter(([, own]) => !own.fix && (own.low ?? "") + (own.high ?? ""));
  return {
    goal:
      sense === "aim"
        ? { aim: [goal, value ?? 0] }
        : sense === "maximize"
          ? { maximize: goal }
          : { minimize: goal },
    fix: [...limits].flatMap(([name, { fix }]): [string, string][] => (fix ? [[name, fix]] : [])),
    range: free.map(([name, { low = "", high = "" }]) => [name, [low, high]]),
    require: require.split("\n").filter((line) => line.trim()),
    continuous: listOf(options, "continuous"),
    count: count ? Number(count) : null,
    explore: options.explore === true,
    extrapolate: options.extrapolate === true,
  };
}

export function Optimise({ fitted: { about, stem } }: { fitted: Fitted }) {
  const t = words().data;
  const task = useMemo(() => new Task<{ search: Search; optimum: Optimum }>(), []);
  const wish = useSignal<Wish>({
    sense: "maximize",
    goal: about.goals[0] ?? "",
    aim: "",
    limits: new Map(),
    require: "",
    options: {},
  });
  if (about.dynamic) return <NotForDynamic />;
  const [own, found, problem] = [wish.value, task.result.value, task.problem.value];
  const change = (part: Partial<Wish>) => (wish.value = { ...wish.peek(), ...part });
  const find = (make: () => Search, save?: string) => {
    task.run(async () => {
      const search = make();
      const { value, files } = await engine.call("optimize", { search, save });
      if (save) download(save, files[0]);
      return { search, optimum: value };
    });
  };
  const faulty = controlFor(problem, ["aim", "fix", "range", ...Object.keys(OPTIONS)]);
  const isOption = faulty !== undefined && faulty in OPTIONS;
  return (
    <div class="halves">
      <Card title={t.wish}>
        <Segments
          label={t.sense}
          value={own.sense}
          options={(["maximize", "minimize", "aim"] as const).map((sense) => [
            sense,
            t.senses[sense],
          ])}
          onChange={(sense) => change({ sense })}
        />
        <div class="fields pairs">
          <Field label={t.goal} wide={own.sense !== "aim"}>
            {(ties) => (
              <Text {...ties} list="goals" value={own.goal} onChange={(goal) => change({ goal })} />
            )}
          </Field>
          <datalist id="goals">
            {about.goals.map((goal) => (
              <option key={goal} value={goal} />
            ))}
          </datalist>
          {own.sense === "aim" && (
            <Field label={t.aimValue} problem={faulty === "aim" ? problem : null}>
              {(ties) => <Text {...ties} value={own.aim} onChange={(aim) => change({ aim })} />}
            </Field>
          )}
        </div>
        <LimitsTable
          inputs={about.inputs}
          limits={own.limits}
          onChange={(limits) => change({ limits })}
        />
        <Field label={t.requirements}>
          {(ties) => (
            <textarea
              {...ties}
              rows={2}
              spellcheck={false}
              placeholder={words().suchAs("a + 2*b <= 10")}
              value={own.require}
              onInput={(event) => change({ require: event.currentTarget.value })}
            />
          )}
        </Field>
        {faulty !== "aim" && !isOption && <Trouble problem={problem} />}
        <div class="go">
          <Button primary onClick={() => find(() => searchOf(wish.peek()))}>
            {task.busy.value ? t.searching : t.find}
          </Button>
        </div>
        <Fold title={t.moreOptions} needed={isOption}>
          <Form
            controls={OPTIONS}
            given={own.options}
            problem={isOption ? problem : null}
            onChange={(options) => change({ options })}
          />
        </Fold>
      </Card>
      <Card
        title={found?.search.explore ? t.experiments : t.best}
        aside={
          found && (
            <Button
              icon="download"
              onClick={() => find(() => found.search, `${stem}.settings.csv`)}
            >
              CSV
            </Button>
          )
        }
      >
        {found ? (
          <Found about={about} optimum={found.optimum} />
        ) : (
          <p class="hint">{t.noSettings}</p>
        )}
      </Card>
    </div>
  );
}

function LimitsTable(props: {
  inputs: Input[];
  limits: Map<string, Limits>;
  onChange: (limits: Map<string, Limits>) => void;
}) {
  const t = words().data;
  const row = (input: Input) => {
    const own = props.limits.get(input.name) ?? {};
    const ties = (part: keyof Limits) => ({
      "aria-label": `${input.name}${words().colon}${t.limits[part]}`,
      value: own[part] ?? "",
      onChange: (text: string) =>
        props.onChange(new Map(props.limits).set(input.name, { ...own, [part]: text })),
    });
    const hint = (end: number) =>
      Math.abs(end) > 1e100 ? "" : input.kind === "date" ? dateOf(end) : plain(end);
    return (
      <tr key={input.name}>
        <th scope="row">{input.name}</th>
        {input.kind === "category" ? (
          <td colSpan={3}>
            <Select
              {...ties("fix")}
              options={[
                ["", t.anyCategory],
                ...input.categories.map((label) => [label, label] as const),
              ]}
            />
          </td>
        ) : (
          <>
            <td>
              <Text {...ties("low")} placeholder={hint(input.min)} />
            </td>
            <td>
              <Text {...ties("high")} placeholder={hint(input.max)} />
            </td>
            <td>
              <Text {...ties("fix")} />
            </td>
          </>
        )}
      </tr>
    );
  };
  return (
    <table class="limits">
      <thead>
        <tr>
          <th>{t.roles.input}</th>
          <th>{t.limits.low}</th>
          <th>{t.limits.high}</th>
          <th>{t.limits.fix}</th>
        </tr>
      </thead>
      <tbody>{props.inputs.slice(0, 200).map(row)}</tbody>
    </table>
  );
}

function Found({ about, optimum: { settings, notes } }: { about: About; optimum: Optimum }) {
  const t = words().data;
  const said = (own?: Estimate) => {
    const { value, ends } = (own && inWords(own, about.probabilities)) ?? {};
    return (
      <>
        <b>{value}</b>
        {ends && <small>{words().range(...ends)}</small>}
      </>
    );
  };
  const show = (inputs: Record<string, string | number>) => {
    const text = (own: string | number) => (typeof own === "number" ? plain(own) : own);
    setting.value = {
      values: new Map(Object.entries(inputs).map(([name, own]) => [name, text(own)])),
    };
    step.value = "explore";
  };
  return (
    <>
      <Scroller label={t.best}>
        <table class="found">
          <tbody>
            {Object.keys(settings[0]?.targets ?? {}).map((name) => (
              <tr key={name} class="answer">
                <th scope="row">{name}</th>
                {settings.map(({ targets }, at) => (
                  <td key={at} class="number">
                    {said(targets[name])}
                  </td>
                ))}
              </tr>
            ))}
            {about.inputs.map(({ name }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {settings.map(({ inputs: { [name]: own } }, at) => (
                  <td key={at} class="number">
                    {typeof own === "number" ? figure(own, 6) : own}
                  </td>
                ))}
              </tr>
            ))}
            <tr>
              <td />
              {settings.map(({ inputs }, at) => (
                <td key={at} class="number">
                  <Button onClick={() => show(inputs)}>{t.showCurves}</Button>
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      </Scroller>
      <Notes notes={notes} />
      <p class="hint">{t.confirm}</p>
    </>
  );
}
