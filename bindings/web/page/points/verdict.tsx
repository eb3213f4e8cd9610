// Whether a line can part the classes, with the engine's proof in words and on the plane.
import { signal, useSignalEffect } from "@preact/signals";

import { engine } from "../engine/engine";
import type { Point, Verdict } from "../engine/protocol";
import { Task } from "../engine/task";
import { type Pair, pathOf, type Placing } from "../parts/chart";
import { Switch } from "../parts/controls";
import { Icon } from "../parts/icons";
import { figure } from "../parts/numbers";
import { Trouble } from "../parts/sentences";
import { words } from "../words";
import { across, MOST_NUMBERED } from "./geometry";
import * as lesson from "./lesson";

/** With the points that it is about, which may since have moved. It is null if a class has none. */
const proof = new Task<{ verdict: Verdict; points: Point[] } | null>();

/** Until the user says, it is drawn for a lone neuron, which is what it is about. */
const isWanted = signal<boolean | null>(null);
const isDrawn = () => isWanted.value ?? lesson.learner.value.model !== "mlp";

export function ProofSwitch() {
  const change = (checked: boolean) => (isWanted.value = checked);
  return <Switch label={words().points.showProof} checked={isDrawn()} onChange={change} />;
}

type Witness = Extract<Verdict, { separable: false }>["witness"];
const sidesOf = (witness: Witness) =>
  ["0", "1"].map((side) => witness.filter((own) => own.class === side));

export function VerdictLine() {
  const t = words().points;
  useSignalEffect(() => {
    const points = lesson.points.value;
    const hasBoth = new Set(points.map((own) => own[2])).size === 2;
    proof.run(async () =>
      hasBoth ? { verdict: (await engine.call("separate", { points })).value, points } : null,
    );
  });
  if (proof.problem.value) return <Trouble problem={proof.problem.value} />;
  const verdict = proof.result.value?.verdict;
  const mean = (side: Witness) =>
    side
      .map(
        ({ row, share }) => (side.length > 1 ? `${figure(share, 2)} × ` : "") + t.pointNumber(row),
      )
      .join(" + ");
  return (
    <div
      class={`verdict ${verdict?.separable ? "yes" : verdict?.separable === false ? "no" : ""}`}
      role="status"
      aria-label={t.verdict}
    >
      {typeof verdict?.separable === "boolean" && (
        <Icon name={verdict.separable ? "check" : "close"} />
      )}
      <p>
        {!verdict && t.needsBoth}
        {verdict?.separable === null && t.undecided}
        {verdict?.separable && (
          <>
            <b>{t.separable}</b>{" "}
            {t.margin(figure(verdict.margin, 3), figure(verdict.mistake_bound ?? Infinity))}
          </>
        )}
        {verdict?.separable === false && (
          <>
            <b>{t.inseparable}</b>{" "}
            {t.witness(sidesOf(verdict.witness).map(mean).join(" = "), isDrawn())}
          </>
        )}
      </p>
    </div>
  );
}

/** The widest empty strip between the classes, or the points whose means meet. */
export function Proof({ at }: { at: Placing }) {
  const { verdict, points = [] } = (isDrawn() ? proof.result.value : null) ?? {};
  if (verdict?.separable) {
    const {
      weights: [a = 0, b = 0],
      bias,
      margin,
    } = verdict;
    const edge = (side: number) =>
      across([a, b, bias + side * margin * Math.hypot(a, b)], lesson.view.value)?.line ?? [];
    return (
      <path
        class="margin"
        d={[-1, 1].map((side) => pathOf(edge(side).map((own) => at(...own)))).join("")}
      />
    );
  }
  if (verdict?.separable !== false) return null;
  const sides = sidesOf(verdict.witness);
  const placeOf = (row: number): Pair => at(points[row - 1]?.[0] ?? 0, points[row - 1]?.[1] ?? 0);
  const [x, y] = ([0, 1] as const).map((part) =>
    sides[0]?.reduce((sum, own) => sum + own.share * placeOf(own.row)[part], 0),
  );
  return (
    <g class="witness">
      {sides.map((side, kind) => (
        <path
          key={kind}
          class={`class-${kind}`}
          d={`${pathOf(side.map(({ row }) => placeOf(row)))}${side.length > 2 ? "z" : ""}`}
        />
      ))}
      {points.length > MOST_NUMBERED &&
        verdict.witness.map(({ row }) => (
          <text key={row} x={placeOf(row)[0] + 10} y={placeOf(row)[1] - 8}>
            {row}
          </text>
        ))}
      <path class="meeting" d={`M${x ?? 0} ${y ?? 0}m0 -11l11 11l-11 11l-11 -11z`} />
    </g>
  );
}
