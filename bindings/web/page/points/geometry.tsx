// Lines and arrows on the plane.
import { type Pair, pathOf } from "../parts/chart";
import type { View } from "./sets";

/** Up to this many points each have their number beside them. */
export const MOST_NUMBERED = 12;

/** Where a·x1 + b·x2 + bias is zero, from beyond the view to beyond it, and the side where it is more. */
export function across([a, b, bias]: readonly [number, number, number], [x, y, half]: View) {
  const length = Math.hypot(a, b);
  if (length === 0) return null;
  const [u, v, reach] = [a / length, b / length, 2 * half];
  // A line that is far away is brought to just out of sight.
  const distance = Math.max(-reach, Math.min(reach, (a * x + b * y + bias) / length));
  const point = (along: number, out: number): Pair => [
    x + (out - distance) * u - along * v,
    y + (out - distance) * v + along * u,
  ];
  const line = [point(-reach, 0), point(reach, 0)];
  return { line, firing: [...line, point(reach, 2 * reach), point(-reach, 2 * reach)] };
}

export function Arrow(props: { from: Pair; to: Pair; class: string; label?: string }) {
  const [[x0, y0], [x1, y1]] = [props.from, props.to];
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length < 2) return null;
  const [u, v, head] = [(x1 - x0) / length, (y1 - y0) / length, Math.min(11, length)];
  const back = (along: number, aside: number): Pair => [
    x1 - along * u - aside * v,
    y1 - along * v + aside * u,
  ];
  const [x, y] = back(length / 2, 8);
  const beside = x - back(length / 2, 0)[0];
  return (
    <g class={`arrow ${props.class}`}>
      <path class="shaft" d={pathOf([props.from, back(head - 1, 0)])} />
      <path
        class="head"
        d={`${pathOf([props.to, back(head, 0.42 * head), back(head, -0.42 * head)])}z`}
      />
      {length > 30 && (
        <text
          x={x}
          y={y + 6 * u}
          dy="0.35em"
          text-anchor={beside < -2 ? "end" : beside > 2 ? "start" : "middle"}
        >
          {props.label}
        </text>
      )}
    </g>
  );
}
