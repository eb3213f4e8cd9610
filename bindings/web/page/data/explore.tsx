// A slider for each input, under the curve along which it moves the prediction.
import { signal, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { engine } from "../engine/engine";
import type { Curve, Estimate, Input, Responses } from "../engine/protocol";
import { Task } from "../engine/task";
import { type Axis, Chart, type Pair, pathOf } from "../parts/chart";
import { Button, Card, Field, Select, Text } from "../parts/controls";
import { clamp, closely, dateOf, percent, plain } from "../parts/numbers";
import { Trouble } from "../parts/sentences";
import { words } from "../words";
import { type Fitted, model, step } from "./state";

/** The inputs that have been moved, as text, and the one that was moved last. */
export const setting = signal<{ values: Map<string, string>; last?: string }>({
  values: new Map(),
});
model.subscribe(() => (setting.value = { values: new Map() }));

export function Explore({ fitted: { about } }: { fitted: Fitted }) {
  const t = words().data;
  const task = useMemo(() => new Task<Responses>(), []);
  const chosen = useSignal<number | null>(null);
  useSignalEffect(() => {
    const given = [...setting.value.values];
    if (step.value !== "explore" || about.dynamic) return;
    task.run(async () => (await engine.call("respond", { given })).value);
  });
  const found = task.result.value;
  const output = chosen.value ?? found?.usual_output ?? 0;
  const y = useHeights(found, output, about.probabilities);
  if (about.dynamic) return <NotForDynamic />;
  const estimate = found?.estimates[output];
  if (!found || !estimate) return <Trouble problem={task.problem.value} />;
  const { value, ends } = inWords(estimate, about.probabilities);
  const name = found.outputs[output] ?? "";
  return (
    <div class="explore">
      <Card title={t.prediction} class="answer-card">
        <output aria-label={t.prediction}>
          <span>
            {about.targets.length === 1 ? about.targets[0] : found.class === null && name}
          </span>
          <b>{found.class ?? value}</b>
          {ends && <span>{t.interval(100 * (found.interval ?? 0), ...ends)}</span>}
        </output>
        {found.class !== null && about.probabilities && <Shares found={found} />}
        {found.outputs.length > 1 && (
          <Field label={t.curvesOf}>
            {(ties) => (
              <Select
                {...ties}
                value={String(output)}
                options={found.outputs.map((own, at) => [String(at), own])}
                onChange={(at) => (chosen.value = Number(at))}
              />
            )}
          </Field>
        )}
        {found.note && (
          <p class="notice" lang="en">
            {found.note}
          </p>
        )}
        <div class="afterword">
          <p class="hint">{t.exploreHint}</p>
          <Button icon="back" onClick={() => (setting.value = { values: new Map() })}>
            {t.typical}
          </Button>
        </div>
      </Card>
      <div class="profiles">
        {about.inputs.map((input, at) => {
          const curve = found.curves[at];
          return (
            curve && (
              <Profile
                key={input.name}
                {...{ input, curve, output, estimate, y }}
                label={t.curveOf(name, input.name)}
              >
                {setting.value.last === input.name && <Trouble problem={task.problem.value} />}
              </Profile>
            )
          );
        })}
        {about.inputs.length > found.curves.length && (
          <p class="hint">{t.firstInputs(found.curves.length)}</p>
        )}
      </div>
    </div>
  );
}

export function inWords({ prediction, lower, upper }: Estimate, isShare: boolean) {
  const said = (own: number) => closely(own, ((upper ?? 0) - (lower ?? 0)) / 2);
  const ends = lower === null || upper === null ? null : ([said(lower), said(upper)] as const);
  return { value: isShare ? percent(prediction) : said(prediction), ends };
}

export function NotForDynamic() {
  const t = words().data;
  return (
    <Card title={t.dynamicModel} class="narrow">
      <p>{t.notForDynamic}</p>
      <p>
        <Button onClick={() => (step.value = "predict")}>{t.step.predict}</Button>
      </p>
    </Card>
  );
}

/** One upright axis for all curves. It only ever grows, so that it is the curves that move. */
function useHeights(found: Responses | null, output: number, areShares: boolean): Axis {
  const seen = useRef({ output, low: Infinity, high: -Infinity });
  if (areShares) return { ends: [0, 1], ticks: [0, 0.5, 1], label: (own) => `${100 * own}%` };
  if (seen.current.output !== output || setting.value.values.size === 0) {
    seen.current = { output, low: Infinity, high: -Infinity };
  }
  const ends = seen.current;
  for (const own of found?.curves.flatMap((curve) => curve.estimates[output] ?? []) ?? []) {
    ends.low = Math.min(ends.low, own.lower ?? own.prediction);
    ends.high = Math.max(ends.high, own.upper ?? own.prediction);
  }
  return { ends: [ends.low, ends.high] };
}

function Shares({ found }: { found: Responses }) {
  const all = found.estimates.map(({ prediction }, at) => ({
    prediction,
    name: found.outputs[at],
  }));
  const shown =
    all.length > 5 ? all.toSorted((a, b) => b.prediction - a.prediction).slice(0, 5) : all;
  return (
    <ul class="bars">
      {shown.map(({ name, prediction }) => (
        <li key={name}>
          <span>{name}</span>
          <i style={{ "--from": 0, "--share": prediction }} />
          <span>{percent(prediction)}</span>
        </li>
      ))}
    </ul>
  );
}

function Profile(props: {
  input: Input;
  curve: Curve;
  output: number;
  estimate: Estimate;
  y: Axis;
  label: string;
  children: ComponentChildren;
}) {
  const { input, curve } = props;
  const { name } = input;
  const said = curve.estimates[props.output] ?? [];
  const [low = 0, high = 0] = [curve.cells[0], curve.cells.at(-1)];
  const set = (text: string) => {
    setting.value = { values: new Map(setting.peek().values).set(name, text), last: name };
  };
  const categories = input.kind === "category" ? input.categories : null;
  const textOf = (cell: number) =>
    categories?.[cell] ?? (input.kind === "date" ? dateOf(cell) : plain(cell, 12));
  const text = setting.value.values.get(name) ?? curve.label;
  const isCounted = categories !== null || curve.is_whole;
  const stride = Math.max(isCounted ? 1 : 0, 10 ** Math.floor(Math.log10((high - low) / 50 || 1)));
  const x = axisOf(input, curve.cells, [low, high]);
  const line = (height: (own: Estimate) => number | null) =>
    said.map((own, at): Pair => [curve.cells[at] ?? 0, height(own) ?? own.prediction]);
  // The thumb follows the hand at once, and the curves when the engine has answered.
  const held = useSignal({ cell: 0, text: "" });
  const slide = (cell: number) => {
    held.value = { cell, text: textOf(clamp(Math.round(cell / stride) * stride, low, high)) };
    set(held.value.text);
  };
  return (
    <section class="card profile" aria-label={name}>
      <header>
        <h3>{name}</h3>
        {categories ? (
          <Select
            aria-label={words().data.valueOf(name)}
            value={text}
            options={categories.map((own) => [own, own])}
            onChange={set}
          />
        ) : (
          <Text aria-label={words().data.valueOf(name)} value={text} onChange={set} />
        )}
      </header>
      <Chart label={props.label} height={170} x={x} y={props.y}>
        {(at) => {
          const place = (points: Pair[]) => points.map((point) => at(...point));
          const [lower, middle, upper] = [
            line((own) => own.lower),
            line(() => null),
            line((own) => own.upper),
          ].map(place);
          const [across, up] = at(curve.cell, props.estimate.prediction);
          return (
            <>
              {categories ? (
                middle?.map(([cx, cy], index) => (
                  <g key={cx}>
                    <line
                      class="whisker"
                      x1={cx}
                      x2={cx}
                      y1={lower?.[index]?.[1]}
                      y2={upper?.[index]?.[1]}
                    />
                    <circle class="dot" cx={cx} cy={cy} r="3.5" />
                  </g>
                ))
              ) : (
                <>
                  <path
                    class="band"
                    d={pathOf([...(upper ?? []), ...(lower ?? []).toReversed()])}
                  />
                  <path class="curve" d={pathOf(middle ?? [])} />
                </>
              )}
              <path class="cursor" d={`M${at(x.ends[0], 0)[0]} ${up}H${across}V148`} />
              <circle class="dot now" cx={across} cy={up} r="5" />
            </>
          );
        }}
      </Chart>
      <div class="slider" style={{ "--inset": categories ? 0.5 / (high - low + 1) : 0 }}>
        <input
          type="range"
          aria-label={name}
          aria-valuetext={text}
          min={Math.floor(low / stride + 1e-9) * stride}
          max={Math.ceil(high / stride - 1e-9) * stride}
          step={stride}
          value={text !== "" && held.value.text === text ? held.value.cell : curve.cell}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        />
      </div>
      {props.children}
    </section>
  );
}

function axisOf(input: Input, cells: number[], [low, high]: Pair): Axis {
  if (input.kind === "category") {
    const most = Math.floor(36 / cells.length);
    const label = (cell: number) => {
      const own = input.categories[cell] ?? "";
      if (own.length <= most) return own;
      // Names of a kind often differ only at the end.
      return most < 4 ? "" : `${own.slice(0, most - 3)}…${own.slice(-1)}`;
    };
    return { ends: [low - 0.5, high + 0.5], ticks: cells, label };
  }
  if (input.kind === "number") return { ends: [low, high] };
  const ticks = [0.15, 0.85].map((share) => Math.round(low + share * (high - low)));
  return {
    ends: [low, high],
    ticks: ticks.filter((own) => own >= low && own <= high),
    label: dateOf,
  };
}
