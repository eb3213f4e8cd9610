// What to predict, the one button that trains, and the methods a step further in.
import { useRef } from "preact/hooks";

import { controlFor } from "../engine/problem";
import type { ColumnProfile, Given } from "../engine/protocol";
import { Button, Card, Field, Fold, Select } from "../parts/controls";
import { Notes, Trouble } from "../parts/sentences";
import { words } from "../words";
import { aimAt, currentTargets, mendsColumns } from "./columns";
import { type Controls, Form } from "./form";
import { choices, plan, settings, settingsProblem, train, training } from "./state";
import type { Training } from "./training";

function sections(given: Given, names: string[], classes: string[] | null | undefined) {
  const { models = [], trainers = [] } = choices.result.value ?? {};
  const suited = trainers.filter(({ model }) => !given.model || model === given.model);
  const method: Controls = {
    model: { menu: models.filter((own) => own !== "auto") },
    ...(suited.length > 0 && { trainer: { menu: suited.map(({ name }) => name) } }),
    effort: { menu: ["quick", "normal", "best"] },
    max_weights: { example: "" },
    hidden: { example: given.model === "mlp" ? "20, 10" : "10" },
    activation: { menu: ["tanh", "logistic", "relu", "silu", "linear"] },
    output: { menu: ["linear", "logistic", "tanh", "softmax"] },
    loss: { menu: ["squared", "cross-entropy"] },
    epochs: { example: "" },
    rate: { example: "" },
    momentum: { example: "" },
    batch: { example: "32" },
    goal: { example: "0.01" },
    decay: { example: "0.001" },
    spread: { example: "" },
    init: { example: "0.5, -1, 0" },
    scale: { menu: ["none", "standard", "range"] },
    seed: { example: "1" },
    ...((given.model ?? given.trainer) && { shuffle: { on: false } }),
    no_bias: { on: true },
    strict: { on: true },
  };
  const time: Controls = {
    dynamic: { on: true },
    time: { names },
    record: { names },
    horizon: { example: "" },
    season: { example: "" },
    delays: { example: "3" },
    feedback: { example: "" },
    states: { example: "" },
  };
  const scoring: Controls = {
    task: { menu: ["classify", "regress"] },
    folds: { example: "5" },
    ...(classes ? { positive: { names: classes }, recall: { example: "0.9" } } : {}),
    ...(classes ? {} : { bounds: { example: "0:100" } }),
    group: { names },
    row_weight: { names },
    ordered: { on: true },
    unordered: { on: true },
    ...(classes && { balance: { on: true } }),
  };
  const foreign = plan.result.value?.foreign ?? [];
  const apt = (all: Controls): Controls =>
    Object.fromEntries(Object.entries(all).filter(([name]) => !foreign.includes(name)));
  return { method: apt(method), time: apt(time), scoring: apt(scoring) };
}

function change(next: Given) {
  const before = settings.peek();
  // A trainer belongs to one kind of model, and the rest go with the kind of target.
  if (next.model !== before.model) next.trainer = undefined;
  if (next.task !== before.task)
    next.positive = next.recall = next.bounds = next.balance = undefined;
  for (const name of ["model", "trainer"]) if (next[name] === "") next[name] = undefined;
  if (!next.model && !next.trainer) next.shuffle = undefined;
  settings.value = next;
}

export function Trainer({ columns }: { columns: ColumnProfile[] }) {
  const t = words().data;
  const [given, casting, targets] = [settings.value, plan.result.value?.casting, currentTargets()];
  const names = columns.map(({ name }) => name);
  const problem = mendsColumns() ? null : settingsProblem.value;
  const classes = useLast(casting ? casting.classes : undefined);
  const parts = sections(given, names, classes);
  const all = ["targets", ...Object.values(parts).flatMap((own) => Object.keys(own))];
  const faulty = controlFor(problem, all);
  return (
    <Card title={t.trainTitle} class="trainer">
      <Field label={words().settings.targets} problem={faulty === "targets" ? problem : null}>
        {(ties) => (
          <Select
            {...ties}
            value={targets.length === 1 ? (targets[0] ?? "") : ""}
            options={[
              ...(targets.length === 1 ? [] : [["", targets.join(", ") || t.chooseOne] as const]),
              ...names.map((name) => [name, name] as const),
            ]}
            onChange={(name) => name && aimAt(name)}
          />
        )}
      </Field>
      {casting && (
        <p class="hint">
          {t.outlook(
            casting.task === "regress" ? null : (casting.classes?.length ?? 2),
            columns.length - casting.targets.length - casting.ignored.length,
          )}
        </p>
      )}
      <Notes notes={casting?.notes ?? []} />
      {!faulty && <Trouble problem={problem} />}
      <TrainButton fit={training.value} />
      {(["method", "time", "scoring"] as const).map((name) => {
        const isHere = faulty !== undefined && faulty in parts[name];
        return (
          <Fold
            key={name}
            title={t.folds[name]}
            needed={isHere || (name === "time" && !!given.dynamic)}
          >
            <Form
              controls={parts[name]}
              given={given}
              problem={isHere ? problem : null}
              onChange={change}
            />
          </Fold>
        );
      })}
    </Card>
  );
}

/** The last value that there was, so that a control does not vanish while it is being mended. */
function useLast<T>(value: T | undefined) {
  const last = useRef(value);
  if (value !== undefined) last.current = value;
  return last.current;
}

/** One button throughout, so that it keeps the focus. */
function TrainButton({ fit }: { fit: Training | null }) {
  const t = words().data;
  const { share = 0, seconds = 0 } = fit?.progress.value ?? {};
  const [label, act] = !fit
    ? [t.train, () => void train()]
    : fit.isStopping.value
      ? [t.giveUp, () => fit.giveUp()]
      : [t.stop, () => fit.stop()];
  return (
    <div class="go">
      <Button primary={!fit} icon={fit ? "stop" : "play"} onClick={act}>
        {label}
      </Button>
      {fit && (
        <>
          <progress value={share} aria-label={t.training} />
          <p class="hint">
            <span role="status">{fit.isStopping.value ? t.stopping : t.training}</span>
            <span>{t.elapsed(Math.floor(100 * share), Math.floor(seconds))}</span>
          </p>
        </>
      )}
    </div>
  );
}
