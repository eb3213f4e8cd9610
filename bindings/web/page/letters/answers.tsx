// What a memory or a network makes of the cue.
import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

import { engine } from "../engine/engine";
import { Refusal } from "../engine/problem";
import type { Pixels, Recalled, Recognised } from "../engine/protocol";
import { Task } from "../engine/task";
import { Course, type Pair } from "../parts/chart";
import { Button } from "../parts/controls";
import { Heat } from "../parts/heat";
import { figure } from "../parts/numbers";
import { Trouble } from "../parts/sentences";
import { words } from "../words";
import { Picture } from "./grid";
import { cue, HEIGHT, letters, MEMORIES, method, NETWORKS, WIDTH } from "./lesson";

const CHANGE_MS = 350;

const question = () => ({
  height: HEIGHT,
  width: WIDTH,
  labels: letters.value.map(({ label }) => label.trim() || "?"),
  pictures: letters.value.map(({ pixels }) => pixels),
  cue: cue.value,
});

export function Recall() {
  const t = words().letters;
  const task = useMemo(() => new Task<Recalled & { cue: Pixels; labels: string[] }>(), []);
  /** How many changes are shown, or null before recall is asked for. */
  const [shown, isPlaying] = [useSignal<number | null>(null), useSignal(false)];
  useSignalEffect(() => {
    const asked = { ...question(), rule: method.value };
    [shown.value, isPlaying.value] = [null, false];
    if (!MEMORIES.includes(asked.rule)) return;
    task.run(async () => ({ ...(await engine.call("recall", asked)).value, ...asked }));
  });
  const found = task.result.value;
  const [done, last] = [shown.value ?? 0, found?.changes.length ?? 0];
  useEffect(() => {
    if (!isPlaying.value || done >= last) return;
    const timer = setTimeout(() => (shown.value = done + 1), CHANGE_MS);
    return () => clearTimeout(timer);
  }, [isPlaying.value, done, last]);
  if (task.problem.value || !found) return <Trouble problem={task.problem.value} />;

  const changes = found.changes.slice(0, done);
  const pixels = changes.reduce((all, [cell, on]) => all.with(cell, Number(on)), found.cue);
  const isSettled = shown.value !== null && done >= last && !task.busy.value;
  const label = found.labels[found.pattern] ?? "";
  const energies = found.energy.map((own, at): Pair => [at, own]);
  const lost = found.unstored.map((at) => found.labels[at] ?? "");
  return (
    <>
      <p class={lost.length > 0 ? "notice" : "hint"}>
        {lost.length > 0 ? t.unstored(lost.join(", ")) : t.stored(found.labels.length)}
      </p>
      <div class="workshop">
        <Picture
          pixels={pixels}
          label={t.state}
          lit={isSettled ? undefined : changes.at(-1)?.[0]}
        />
        <div class="stack">
          <Button primary icon="play" onClick={() => ([shown.value, isPlaying.value] = [0, true])}>
            {t.recall}
          </Button>
          <input
            type="range"
            aria-label={t.changes}
            max={last}
            value={done}
            onInput={(event) =>
              ([shown.value, isPlaying.value] = [event.currentTarget.valueAsNumber, false])
            }
          />
          <p role="status" aria-label={t.recall}>
            {isSettled ? (
              <b>{t.outcomes[found.outcome](label, last)}</b>
            ) : (
              shown.value !== null && t.changed(done)
            )}{" "}
            {isSettled && found.ambiguous && t.ambiguous}
          </p>
        </div>
      </div>
      <h3>{t.energy}</h3>
      <Course
        label={t.energy}
        points={energies.slice(0, done + 1)}
        x={[0, Math.max(last, 1)]}
        y={[Math.min(...found.energy), Math.max(...found.energy)]}
        height={110}
      />
    </>
  );
}

export function Recognition() {
  const t = words().letters;
  const task = useMemo(() => new Task<Recognised>(), []);
  useSignalEffect(() => {
    const [asked, settings] = [question(), new Map(Object.entries(NETWORKS)).get(method.value)];
    if (!settings) return;
    task.run(async () => {
      if (new Set(asked.labels).size < 2) throw new Refusal({ say: (own) => own.letters.needsTwo });
      return (await engine.call("recognise", { ...asked, settings })).value;
    });
  });
  const found = task.result.value;
  if (task.problem.value || !found) return <Trouble problem={task.problem.value} />;
  const [low, high] = [Math.min(0, ...found.nets), Math.max(0, ...found.nets)];
  const share = (own: number) => own / (high - low || 1);
  const isHidden = found.layer.units.length !== found.nets.length || method.value === "mlp";
  return (
    <>
      <p class="hint">{t.trained(found.epochs, found.errors)}</p>
      <p class="reads" role="status" aria-label={t.reads}>
        {t.reads} <b>{found.label}</b>
      </p>
      <h3>{t.nets}</h3>
      <ul class="bars">
        {found.nets.map((net, at) => (
          <li key={at} class={found.outputs[at] === found.label ? "" : "faint"}>
            <span>{found.outputs[at]}</span>
            <i
              style={{ "--from": share(Math.min(0, net) - low), "--share": share(Math.abs(net)) }}
            />
            <span>{figure(Number(net.toFixed(2)))}</span>
          </li>
        ))}
      </ul>
      <h3>{isHidden ? t.hiddenWeights : t.weights}</h3>
      <div class="gallery">
        {found.layer.weights.map((weights, at) => {
          const name = (isHidden ? found.layer.units : found.outputs)[at] ?? "";
          return (
            <div key={at}>
              <Heat values={weights} width={WIDTH} label={t.weightsOf(name)} />
              <span>{name}</span>
            </div>
          );
        })}
      </div>
      <p class="hint">{t.weightsHint}</p>
    </>
  );
}
