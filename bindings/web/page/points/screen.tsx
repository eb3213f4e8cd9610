import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import type { Advance } from "../engine/protocol";
import { Course } from "../parts/chart";
import { Button, Card, Select } from "../parts/controls";
import { figure } from "../parts/numbers";
import { words } from "../words";
import { LearnerCard, PointsCard } from "./controls";
import * as lesson from "./lesson";
import { Diagram, WeightTables } from "./network";
import { Plane } from "./plane";
import { ProofSwitch, VerdictLine } from "./verdict";
import { Log, Working } from "./working";

/** What each turn of playing does, and the milliseconds between turns. */
const PACES = {
  rows: ["step", 700],
  epochs: ["epoch", 150],
  fast: [{ epochs: 10 }, 16],
} satisfies Record<string, [Advance, number]>;
type Pace = keyof typeof PACES;

/** A change to any of these has to be drawn. */
const subject = computed(() => [lesson.points.value, lesson.view.value, lesson.learner.value]);

export function PointsScreen() {
  const t = words().points;
  useEffect(() => subject.subscribe(() => void lesson.turn("none")), []);
  const hasLayers = lesson.learner.value.model === "mlp";
  const working = (
    <Card title={t.thisStep} class="working">
      <Working />
    </Card>
  );
  return (
    <div class="classroom">
      <div class="stack setup">
        <PointsCard />
        <LearnerCard />
      </div>
      <section class="card stage" aria-label={t.plane}>
        <Transport />
        <Plane />
        <VerdictLine />
      </section>
      <div class="stack side">
        {hasLayers ? (
          <Card title={t.units}>
            <Diagram />
          </Card>
        ) : (
          working
        )}
        <ErrorCurve />
      </div>
      <div class="below">
        {hasLayers ? (
          <>
            <Card title={t.weights}>
              <WeightTables />
            </Card>
            {working}
          </>
        ) : (
          <Log />
        )}
      </div>
    </div>
  );
}

function Transport() {
  const t = words().points;
  const chosen = useSignal<Pace | null>(null);
  const [{ epochs, rows }, byRows] = [
    lesson.course.value.place,
    lesson.latest.value?.by_rows ?? true,
  ];
  const pace = chosen.value ?? (lesson.learner.value.model === "mlp" ? "fast" : "rows");
  const isPlaying = lesson.isPlaying.value;
  useEffect(() => {
    if (!isPlaying) return;
    const [advance, wait] = PACES[pace];
    let [timer, isOver] = [0, false];
    const play = () => {
      void lesson.turn(advance).then(() => (timer = isOver ? 0 : setTimeout(play, wait)));
    };
    play();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [isPlaying, pace]);
  useEffect(() => () => (lesson.isPlaying.value = false), []);
  const once = (advance: Advance) => () => {
    lesson.isPlaying.value = false;
    void lesson.turn(advance);
  };
  const reset = () => {
    lesson.isPlaying.value = false;
    lesson.begin(lesson.course.peek().start);
  };
  return (
    <div class="transport">
      <div class="row">
        <Button icon="back" label={t.reset} onClick={reset} />
        <Button icon="step" label={t.stepRow} disabled={!byRows} onClick={once("step")}>
          {t.row}
        </Button>
        <Button icon="epoch" label={t.stepEpoch} onClick={once("epoch")}>
          {t.epoch}
        </Button>
        <Button
          primary
          icon={isPlaying ? "pause" : "play"}
          onClick={() => (lesson.isPlaying.value = !isPlaying)}
        >
          {isPlaying ? t.pause : t.play}
        </Button>
        <Select
          aria-label={t.pace}
          value={pace}
          options={(Object.keys(PACES) as Pace[]).map((own) => [own, t.paces[own]])}
          onChange={(own) => (chosen.value = own as Pace)}
        />
      </div>
      <div class="standing">
        <p role="status" aria-label={t.progress} aria-live={isPlaying ? "off" : "polite"}>
          <span>{t.place(epochs, rows)}</span> <Wrong />
        </p>
        <ProofSwitch />
      </div>
    </div>
  );
}

function Wrong() {
  const wrong = lesson.latest.value?.wrong;
  if (!wrong || lesson.points.value.length === 0) return null;
  const count = wrong.filter(Boolean).length;
  return <b class={count ? "bad" : "good"}>{words().points.wrong(count, wrong.length)}</b>;
}

function ErrorCurve() {
  const t = words().points;
  const [all, { model }] = [lesson.losses.value, lesson.learner.value];
  const stride = Math.ceil(all.length / 500);
  const shown = all.filter((_, at) => at % stride === 0 || at === all.length - 1);
  const [first = 0, last = 0] = [shown[0]?.[0], shown.at(-1)?.[0]];
  const highest = Math.max(0, ...shown.map(([, loss]) => loss)) || 1;
  const loss = lesson.latest.value?.loss ?? 0;
  return (
    <Card title={t.errorCurve} aside={<span class="hint">{figure(loss, 3)}</span>}>
      <Course
        label={t.errorCurve}
        points={shown}
        x={[first, Math.max(first + 4, last)]}
        y={[0, highest]}
        height={140}
      />
      <p class="hint">{t.losses[model]}</p>
    </Card>
  );
}
