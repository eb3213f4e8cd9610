// The plane: its points, which can be placed and dragged, and what the network makes of it.
import { ticks } from "d3-array";
import { contours } from "d3-contour";
import type { TargetedKeyboardEvent } from "preact";
import { useRef } from "preact/hooks";

import type { Point } from "../engine/protocol";
import { type Pair, pathOf, type Placing, useWidth } from "../parts/chart";
import { Button } from "../parts/controls";
import { Heat } from "../parts/heat";
import { clamp, figure } from "../parts/numbers";
import { words } from "../words";
import { brush } from "./controls";
import { across, Arrow, MOST_NUMBERED } from "./geometry";
import * as lesson from "./lesson";
import type { View } from "./sets";
import { Proof } from "./verdict";

/** Points lie on a grid of about a hundredth of the view, so that their numbers stay short. */
const fineness = (half: number) => 10 ** Math.floor(Math.log10(half) - 2);
const snapped = (value: number, half: number) =>
  Number((Math.round(value / fineness(half)) * fineness(half)).toPrecision(12));

function fitted(points: Point[]): View {
  if (points.length === 0) return [0, 0, 1.5];
  const ends = ([0, 1] as const).map((part) => points.map((own) => own[part]));
  const half = 0.62 * Math.max(...ends.map((own) => Math.max(...own) - Math.min(...own)), 0.01);
  const [x = 0, y = 0] = ends.map((own) =>
    snapped((Math.max(...own) + Math.min(...own)) / 2, half),
  );
  return [x, y, Number(half.toPrecision(2))];
}

export function Plane() {
  const t = words().points;
  const [ref, side] = useWidth();
  const [points, [x, y, half], turn] = [
    lesson.points.value,
    lesson.view.value,
    lesson.latest.value,
  ];
  const scale = side / (2 * half);
  const at: Placing = (a, b) => [side / 2 + (a - x) * scale, side / 2 - (b - y) * scale];
  const under = ({ clientX, clientY }: MouseEvent): Pair => {
    const { left = 0, top = 0 } = ref.current?.getBoundingClientRect() ?? {};
    const [right, down] = [clientX - left, clientY - top].map((own) => clamp(own, 0, side) / scale);
    return [snapped(x - half + (right ?? 0), half), snapped(y + half - (down ?? 0), half)];
  };
  const place = (event: MouseEvent) => {
    const side = Number(brush.peek());
    lesson.setPoints(
      [...points, [...under(event), event.shiftKey ? 1 - side : side]],
      points.length,
    );
  };
  const zoom = (factor: number) => {
    // Closing in goes towards the chosen point, if the view would lose it.
    const [a = x, b = y] = points[lesson.selected.peek()] ?? [];
    const next = clamp(Number((half * factor).toPrecision(3)), 0.01, 1e7);
    const keeps = factor > 1 || Math.max(Math.abs(a - x), Math.abs(b - y)) <= next;
    lesson.view.value = keeps ? [x, y, next] : [a, b, next];
  };
  const hasLayers = (turn?.units.length ?? 1) > 1;
  const [outputs, nets] = turn?.maps.slice(-2) ?? [];
  return (
    <div class="plane" ref={ref}>
      {hasLayers && outputs && (
        <Heat values={outputs} width={lesson.GRID} middle={0.5} reach={0.5} depth={0.19} />
      )}
      <svg width={side} height={side} role="group" aria-label={t.planeHint}>
        {!hasLayers && <Sides at={at} />}
        <Rulers at={at} side={side} />
        {hasLayers && nets ? <Boundary nets={nets} side={side} /> : <Line at={at} side={side} />}
        <Proof at={at} />
        <rect class="paper" width={side} height={side} onClick={place} />
        {points.map((point, index) => (
          <Mark
            key={index}
            {...{ point, index, side, under }}
            place={at(point[0], point[1])}
            isWrong={turn?.wrong[index] ?? false}
          />
        ))}
      </svg>
      <div class="zoom">
        <Button icon="plus" label={t.zoomIn} onClick={() => zoom(0.5)} />
        <Button icon="minus" label={t.zoomOut} onClick={() => zoom(2)} />
        <Button icon="fit" label={t.zoomFit} onClick={() => (lesson.view.value = fitted(points))} />
      </div>
    </div>
  );
}

function Rulers({ at, side }: { at: Placing; side: number }) {
  const [x, y, half] = lesson.view.value;
  const marks = (middle: number) => ticks(middle - 0.88 * half, middle + 0.88 * half, side / 90);
  return (
    <g class="rulers" aria-hidden="true">
      {marks(x).map((own) => (
        <g key={own} transform={`translate(${at(own, 0)[0]} 0)`}>
          <line class={own ? "rule" : "axis"} y2={side} />
          <text x="4" y={side - 6}>
            {figure(own)}
          </text>
        </g>
      ))}
      {marks(y).map((own) => (
        <g key={own} transform={`translate(0 ${at(0, own)[1]})`}>
          <line class={own ? "rule" : "axis"} x2={side} />
          <text x="6" y="-4">
            {figure(own)}
          </text>
        </g>
      ))}
      <text class="name" x={side - 8} y={side - 22} text-anchor="end">
        x1
      </text>
      <text class="name" x="6" y="16">
        x2
      </text>
    </g>
  );
}

const neuronOf = (weights: (number | null)[] | undefined) => {
  const [a, b, bias] = weights?.length === 3 ? weights : [];
  return [a ?? 0, b ?? 0, bias ?? 0] as const;
};

/** The half of the plane where a lone neuron fires, and the half where it does not. */
function Sides({ at }: { at: Placing }) {
  const neuron = neuronOf(lesson.latest.value?.weights);
  const cut = across(neuron, lesson.view.value);
  const fires = cut?.firing.map((own) => at(...own));
  const isAll = !cut && neuron[2] >= 0;
  return (
    <>
      <rect class={isAll ? "fires" : "rests"} width="100%" height="100%" />
      {fires && <path class="fires" d={pathOf(fires)} />}
    </>
  );
}

/** A lone neuron's line and weight vector, and how the last step changed them. */
function Line({ at, side }: { at: Placing; side: number }) {
  const [view, rule] = [lesson.view.value, lesson.lastMove.value?.rule];
  const now = neuronOf(lesson.latest.value?.weights);
  const old = rule && String(rule.before) !== String(rule.after) ? neuronOf(rule.before) : null;
  const path = (neuron: typeof now) =>
    pathOf(across(neuron, view)?.line.map((own) => at(...own)) ?? []);
  // Vectors start at the origin if it is well in view. They are shortened alike, as far as they must be.
  const isInside = (place: Pair) => place.every((own) => own > 0.15 * side && own < 0.85 * side);
  const foot: Pair = isInside(at(0, 0)) ? [0, 0] : [view[0], view[1]];
  const room = ([a, b]: typeof now) =>
    Math.min(
      ...[a, b].map((own, part) => {
        const edge = (view[part] ?? 0) + Math.sign(own) * 0.86 * view[2];
        return own === 0 ? 1 : (edge - (foot[part] ?? 0)) / own;
      }),
    );
  const shrink = Math.min(1, room(now), room(old ?? now));
  const tip = ([a, b]: typeof now) => at(foot[0] + shrink * a, foot[1] + shrink * b);
  return (
    <g aria-hidden="true">
      {old && (
        <>
          <path class="boundary old" d={path(old)} />
          <Arrow class="old" from={at(...foot)} to={tip(old)} />
          <Arrow class="change" from={tip(old)} to={tip(now)} label="Δw" />
        </>
      )}
      <path class="boundary" d={path(now)} />
      <Arrow
        class="now"
        from={at(...foot)}
        to={tip(now)}
        label={shrink < 0.995 ? `${figure(shrink, 2)} w` : "w"}
      />
    </g>
  );
}

function Boundary({ nets, side }: { nets: Float32Array; side: number }) {
  // A contour closes along the grid's edge, so the grid is given a rim that lies out of sight.
  const { GRID } = lesson;
  const wide = GRID + 4;
  const inner = (own: number) => clamp(own - 2, 0, GRID - 1);
  const rimmed = Array.from(
    { length: wide * wide },
    (_, at) => nets[inner(Math.floor(at / wide)) * GRID + inner(at % wide)] ?? 0,
  );
  const rings = contours().size([wide, wide]).contour(rimmed, 0).coordinates.flat();
  const placed = ([a = 0, b = 0]: number[]): Pair => [
    ((a - 2) * side) / GRID,
    ((b - 2) * side) / GRID,
  ];
  return <path class="boundary" d={rings.map((ring) => pathOf(ring.map(placed))).join("")} />;
}

const NUDGES: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function Mark(props: {
  point: Point;
  index: number;
  place: Pair;
  side: number;
  isWrong: boolean;
  under: (event: MouseEvent) => Pair;
}) {
  const {
    point: [a, b, kind],
    index,
    side,
  } = props;
  const points = lesson.points.value;
  const grabbed = useRef<Pair | null>(null);
  const become = (next: Point) => lesson.setPoints(points.with(index, next), index);
  const onKeyDown = (event: TargetedKeyboardEvent<SVGGElement>) => {
    const [nudge, half] = [NUDGES[event.key], lesson.view.peek()[2]];
    const stride = fineness(half) * (event.shiftKey ? 1 : 10);
    const marks = [
      ...(event.currentTarget.parentElement?.querySelectorAll<SVGElement>(".mark") ?? []),
    ];
    if (nudge)
      become([snapped(a + stride * nudge[0], half), snapped(b + stride * nudge[1], half), kind]);
    else if (event.key === " " || event.key === "Enter") become([a, b, 1 - kind]);
    else if (event.key === "Delete" || event.key === "Backspace") {
      if (index === points.length - 1) marks.at(-2)?.focus();
      lesson.setPoints(points.toSpliced(index, 1));
    } else if (event.key === "PageDown") marks[(index + 1) % marks.length]?.focus();
    else if (event.key === "PageUp") marks.at(index - 1)?.focus();
    else return;
    event.preventDefault();
  };
  const onPointerMove = (event: PointerEvent) => {
    const from = grabbed.current;
    if (!from || Math.hypot(event.clientX - from[0], event.clientY - from[1]) < 3) return;
    grabbed.current = [NaN, NaN];
    become([...props.under(event), kind]);
  };
  // One that is out of view waits at the edge, with its place in words.
  const isOut = props.place.some((own) => own < -1 || own > side + 1);
  const [left = 0, top = 0] = props.place.map((own) => (isOut ? clamp(own, 36, side - 36) : own));
  const size = points.length > 30 ? 4.5 : 7;
  const isChosen = lesson.selected.value === index;
  const isTaught = lesson.lastMove.value?.row === index + 1;
  return (
    <g
      class={`mark class-${kind} ${isOut ? "out" : ""}`}
      transform={`translate(${left} ${top})`}
      role="button"
      tabindex={isChosen ? 0 : -1}
      aria-label={words().points.pointAt(index + 1, figure(a), figure(b), kind)}
      onFocus={() => (lesson.selected.value = index)}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grabbed.current = [event.clientX, event.clientY];
      }}
      onPointerMove={onPointerMove}
      onLostPointerCapture={() => (grabbed.current = null)}
      onDblClick={() => become([a, b, 1 - kind])}
    >
      <circle class={`halo ${isTaught ? "taught" : ""}`} r={size + 9} />
      {props.isWrong && <circle class="wrong" r={size + 4.5} />}
      {kind ? (
        <path d={`M${-size} 0H${size}M0 ${-size}V${size}`} />
      ) : (
        <circle class="ring" r={size - 1} />
      )}
      {(points.length <= MOST_NUMBERED || isOut) && (
        <text
          x={left > side - 110 && isOut ? -16 : 13}
          y={isOut ? 4 : -10}
          text-anchor={left > side - 110 && isOut ? "end" : "start"}
        >
          {index + 1}
          {isOut && ` (${figure(a)}, ${figure(b)})`}
        </text>
      )}
    </g>
  );
}
