// The points, and what learns them.
import { signal } from "@preact/signals";

import { controlFor } from "../engine/problem";
import type { Point } from "../engine/protocol";
import { Button, Card, Field, Fold, NumberText, Segments, Select, Text } from "../parts/controls";
import { clamp } from "../parts/numbers";
import { Trouble } from "../parts/sentences";
import { named, words } from "../words";
import * as lesson from "./lesson";
import { SingleWeights } from "./network";
import { SET_NAMES } from "./sets";

/** The class of the next point that is placed. */
export const brush = signal<"0" | "1">("1");

function classes() {
  const { classNamed } = words().points;
  return [
    ["0", `○ ${classNamed(0)}`],
    ["1", `+ ${classNamed(1)}`],
  ] as const;
}

export function PointsCard() {
  const t = words().points;
  return (
    <Card
      title={t.title}
      aside={
        <Button quiet onClick={() => lesson.setPoints([])}>
          {t.clear}
        </Button>
      }
    >
      <div class="chips">
        {SET_NAMES.map((name) => (
          <Button
            key={name}
            pressed={lesson.setName.value === name}
            onClick={() => lesson.takeSet(name)}
          >
            {t.sets[name]}
          </Button>
        ))}
      </div>
      <div class="field classes">
        <span>{t.brush}</span>
        <Segments
          label={t.brush}
          value={brush.value}
          options={classes()}
          onChange={(own) => (brush.value = own)}
        />
      </div>
      <Fold title={t.typePoints}>
        <PointEditor />
      </Fold>
    </Card>
  );
}

function PointEditor() {
  const t = words().points;
  const [points, at, [x, y]] = [lesson.points.value, lesson.selected.value, lesson.view.value];
  const point = points[at];
  const change = (part: number, value: number) => {
    if (point)
      lesson.setPoints(points.with(at, point.with(part, clamp(value, -1e6, 1e6)) as Point));
  };
  return (
    <>
      {point && (
        <div class="fields pairs">
          <Field label={t.point}>
            {(ties) => (
              <Select
                {...ties}
                value={String(at)}
                options={points.map((_, own) => [String(own), String(own + 1)])}
                onChange={(own) => (lesson.selected.value = Number(own))}
              />
            )}
          </Field>
          <Field label={t.class}>
            {(ties) => (
              <Select
                {...ties}
                value={String(point[2])}
                options={classes()}
                onChange={(own) => change(2, Number(own))}
              />
            )}
          </Field>
          {([0, 1] as const).map((part) => (
            <Field key={`${at} ${part}`} label={`x${part + 1}`}>
              {(ties) => (
                <NumberText {...ties} value={point[part]} onChange={(own) => change(part, own)} />
              )}
            </Field>
          ))}
        </div>
      )}
      <p class="row">
        <Button
          icon="plus"
          disabled={points.length >= lesson.MOST.points}
          onClick={() => lesson.setPoints([...points, [x, y, Number(brush.peek())]], points.length)}
        >
          {t.addPoint}
        </Button>
        <Button
          icon="minus"
          disabled={!point}
          onClick={() => lesson.setPoints(points.toSpliced(at, 1))}
        >
          {t.removePoint}
        </Button>
      </p>
      <p class="hint">{t.keys}</p>
    </>
  );
}

export function LearnerCard() {
  const all = words();
  const t = all.points;
  const [own, problem] = [lesson.learner.value, lesson.problem.value];
  const foreign = lesson.latest.value?.foreign ?? [];
  const menu = (names: string[]) => names.map((name) => [name, named(all.values, name)] as const);
  const isRate = controlFor(problem, ["rate"]) !== undefined;
  const { weights } = lesson.course.value;
  return (
    <Card title={t.learner}>
      <Segments
        label={t.learner}
        value={own.model}
        options={(Object.keys(lesson.RULES) as lesson.Kind[]).map((kind) => [kind, t.kinds[kind]])}
        onChange={(model) => lesson.setLearner({ model })}
      />
      <div class="fields pairs">
        <Field label={t.rule} wide>
          {(ties) => (
            <Select
              {...ties}
              value={own.trainer}
              options={menu(Object.keys(lesson.RULES[own.model]))}
              onChange={(trainer) => lesson.setLearner({ trainer })}
            />
          )}
        </Field>
        {!foreign.includes("rate") && (
          <>
            <Field label={all.settings.rate} problem={isRate ? problem : null}>
              {(ties) => (
                <Text {...ties} value={own.rate} onChange={(rate) => lesson.setLearner({ rate })} />
              )}
            </Field>
            <Field label={t.updateAfter}>
              {(ties) => (
                <Select
                  {...ties}
                  value={own.batch}
                  options={[
                    ["1", t.eachRow],
                    ["all", t.allRows],
                  ]}
                  onChange={(batch) => lesson.setLearner({ batch: batch === "all" ? "all" : "1" })}
                />
              )}
            </Field>
          </>
        )}
        {own.model === "mlp" && (
          <Field label={all.settings.activation} wide>
            {(ties) => (
              <Select
                {...ties}
                value={own.activation}
                options={menu(lesson.ACTIVATIONS)}
                onChange={(activation) => lesson.setLearner({ activation })}
              />
            )}
          </Field>
        )}
      </div>
      {!isRate && <Trouble problem={problem} />}
      {own.model === "mlp" ? <Layers hidden={own.hidden} /> : <SingleWeights />}
      <div class="row">
        {own.model !== "mlp" && (
          <Button onClick={() => lesson.begin(weights?.map((weight) => weight && 0) ?? null)}>
            {t.zeros}
          </Button>
        )}
        <Button onClick={() => lesson.setLearner({ seed: own.seed + 1 })}>{t.random}</Button>
      </div>
    </Card>
  );
}

function Layers({ hidden }: { hidden: number[] }) {
  const t = words().points;
  const set = (next: number[]) => lesson.setLearner({ hidden: next });
  const counts = Array.from({ length: lesson.MOST.units }, (_, at) => String(at + 1));
  return (
    <div class="field">
      <span>{t.hiddenUnits}</span>
      <div class="row layers">
        {hidden.map((units, at) => (
          <Select
            key={at}
            aria-label={t.unitsIn(at + 1)}
            value={String(units)}
            options={counts.map((count) => [count, count])}
            onChange={(count) => set(hidden.with(at, Number(count)))}
          />
        ))}
        <Button
          icon="plus"
          label={t.addLayer}
          disabled={hidden.length >= lesson.MOST.layers}
          onClick={() => set([...hidden, hidden.at(-1) ?? 4])}
        />
        <Button
          icon="minus"
          label={t.removeLayer}
          disabled={hidden.length <= 1}
          onClick={() => set(hidden.slice(0, -1))}
        />
      </div>
    </div>
  );
}
