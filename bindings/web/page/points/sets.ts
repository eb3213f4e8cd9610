// The points that a lesson can start from, which are the repository's example tables.
import and from "../../../../examples/and.csv";
import circles from "../../../../examples/circles.csv";
import example1 from "../../../../examples/example-1.csv";
import or from "../../../../examples/or.csv";
import outlier from "../../../../examples/outlier.csv";
import spirals from "../../../../examples/spirals.csv";
import xor from "../../../../examples/xor.csv";
import type { Point } from "../engine/protocol";

/** The middle of the square that is shown, and half its side. */
export type View = [x: number, y: number, half: number];

function set(table: string, view: View) {
  const lines = table.trim().split("\n").slice(1);
  return { points: lines.map((line) => line.split(",").map(Number) as Point), view };
}

export const SETS = {
  or: set(or, [0.5, 0.5, 1.5]),
  and: set(and, [0.5, 0.5, 1.5]),
  xor: set(xor, [0.5, 0.5, 1.5]),
  "example-1": set(example1, [0, 0, 1.5]),
  outlier: set(outlier, [0, 0, 1.5]),
  circles: set(circles, [0, 0, 1.1]),
  spirals: set(spirals, [0, 0, 1.1]),
};
export type SetName = keyof typeof SETS;
export const SET_NAMES = Object.keys(SETS) as SetName[];

/** The weights and the bias from which the tutorial works Example 1. */
export const EXAMPLE_1_START = [-0.8161, 0.3078, -0.168];
