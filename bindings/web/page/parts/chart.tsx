// Axes for the figures that move with a control. Those that stand still are the report's own.
import { useSignal } from "@preact/signals";
import { ticks } from "d3-array";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { tick } from "./numbers";

export type Pair = readonly [number, number];
export type Placing = (x: number, y: number) => Pair;

/** An element's width, so that a figure is drawn in pixels and its lettering keeps its size. */
export function useWidth() {
  const [ref, width] = [useRef<HTMLDivElement>(null), useSignal(300)];
  useLayoutEffect(() => {
    const measure = () => (width.value = ref.current?.clientWidth || width.value);
    // A change from within the observer's own call would be reported as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width.value] as const;
}

export const pathOf = (points: readonly Pair[]) =>
  points.map(([x, y], at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

export interface Axis {
  ends: Pair;
  ticks?: number[];
  label?: (value: number) => string;
}

/** `.slider` in the style sheet has the same left and right. */
const MARGIN = { left: 46, right: 14, top: 8, bottom: 22 };

function widened([low, high]: Pair): Pair {
  const room = Math.abs(low) / 10 || 1;
  return low < high ? [low, high] : [low - room, low + room];
}

const LETTER_WIDTH = 6.8;

/** The most round numbers whose labels stand clear of one another. */
function spaced(low: number, high: number, room: number, label: (value: number) => string) {
  for (let count = Math.max(1, Math.round(room / 45)); ; count--) {
    const values = ticks(low, high, count);
    const [first = low, second = high] = values;
    const widest = LETTER_WIDTH * Math.max(...values.map((value) => label(value).length));
    if (count === 1 || ((second - first) / (high - low)) * room > widest + 10) return values;
  }
}

export function Chart(props: {
  label: string;
  height: number;
  x: Axis;
  y: Axis;
  children: (at: Placing) => ComponentChildren;
}) {
  const [ref, width] = useWidth();
  const { x, y, height } = props;
  const [[x0, x1], [y0, y1]] = [widened(x.ends), widened(y.ends)];
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const at: Placing = (across, up) => [
    MARGIN.left + ((across - x0) / (x1 - x0)) * (right - MARGIN.left),
    bottom - ((up - y0) / (y1 - y0)) * (bottom - MARGIN.top),
  ];
  const [xLabel, yLabel] = [x.label ?? tick, y.label ?? tick];
  return (
    <div ref={ref}>
      <svg class="chart" width={width} height={height} role="img" aria-label={props.label}>
        {(y.ticks ?? ticks(y0, y1, 4)).map((value) => (
          <g key={value} transform={`translate(0 ${at(x0, value)[1]})`}>
            <line class="rule" x1={MARGIN.left} x2={right} />
            <text x={MARGIN.left - 6} dy="0.35em" text-anchor="end">
              {yLabel(value)}
            </text>
          </g>
        ))}
        <line class="axis" x1={MARGIN.left} x2={right} y1={bottom} y2={bottom} />
        {(x.ticks ?? spaced(x0, x1, right - MARGIN.left, xLabel)).map((value) => {
          const [label, [left]] = [xLabel(value), at(value, y0)];
          return (
            <g key={value}>
              <line class="axis" x1={left} x2={left} y1={bottom} y2={bottom + 4} />
              <text
                x={Math.min(left, width - (LETTER_WIDTH / 2) * label.length)}
                y={bottom + 17}
                text-anchor="middle"
              >
                {label}
              </text>
            </g>
          );
        })}
        {props.children(at)}
      </svg>
    </div>
  );
}

/** Some values against a count of steps, with a dot at the last. */
export function Course(props: { label: string; points: Pair[]; x: Pair; y: Pair; height: number }) {
  const last = props.points.at(-1);
  const whole = ticks(...props.x, 4).filter(Number.isInteger);
  return (
    <Chart {...props} x={{ ends: props.x, ticks: whole }} y={{ ends: props.y }}>
      {(at) => (
        <>
          <path class="curve" d={pathOf(props.points.map((point) => at(...point)))} />
          {last && <circle class="dot" cx={at(...last)[0]} cy={at(...last)[1]} r="3.5" />}
        </>
      )}
    </Chart>
  );
}
