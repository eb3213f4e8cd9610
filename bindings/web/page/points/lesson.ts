// A lesson on points, and the turns that the engine takes at it.
import { batch, computed, signal } from "@preact/signals";

import { engine } from "../engine/engine";
import { type Problem, problemOf, Refusal } from "../engine/problem";
import type { Advance, Given, Move, Place, Point, Turn, Weights } from "../engine/protocol";
import type { Pair } from "../parts/chart";
import { EXAMPLE_1_START, type SetName, SETS, type View } from "./sets";

/** Each kind of network's rules, with a rate at which each does well here. */
export const RULES = {
  perceptron: { perceptron: "1", normalized: "1", hebb: "1" },
  adaline: { lms: "0.1", nlms: "0.5" },
  mlp: { gd: "0.03", momentum: "0.03", adam: "0.01", rprop: "0.1", lm: "0.1" },
};
export type Kind = keyof typeof RULES;
export const ACTIVATIONS = ["tanh", "logistic", "relu"];
export const MOST = { points: 400, layers: 3, units: 8 };

export interface Learner {
  model: Kind;
  trainer: string;
  rate: string;
  batch: "1" | "all";
  hidden: number[];
  activation: string;
  seed: number;
}
export const FIRST_LEARNER: Learner = {
  model: "perceptron",
  trainer: "perceptron",
  rate: "1",
  batch: "1",
  hidden: [4],
  activation: "tanh",
  seed: 0,
};
export const NOWHERE: Place = { epochs: 0, rows: 0 };

export const points = signal<Point[]>(SETS["example-1"].points);
export const view = signal<View>(SETS["example-1"].view);
export const selected = signal(0);
export const learner = signal(FIRST_LEARNER);
/** With no weights, the engine chooses them. */
export const course = signal<{ start: Weights | null; weights: Weights | null; place: Place }>({
  start: EXAMPLE_1_START,
  weights: EXAMPLE_1_START,
  place: NOWHERE,
});

/** The side of the square of cells at which units are mapped. */
export const GRID = 60;
export const latest = signal<(Turn & { maps: Float32Array[] }) | null>(null);
export const problem = signal<Problem | null>(null);
export const losses = signal<Pair[]>([]);
export const moves = signal<Move[]>([]);
/** The step that led to the weights on show, unless they came otherwise. */
export const lastMove = signal<Move | null>(null);
export const isPlaying = signal(false);

const MOST_MOVES = 200;
/** It rises whenever the user sets weights, so that an answer on its way cannot undo that. */
let edition = 0;

function settingsOf({ hidden, seed, ...rest }: Learner): Given {
  return { ...rest, hidden: hidden.join(), seed: String(seed), init: seed ? "random" : "" };
}

async function take(advance: Advance) {
  const [began, { weights, place }, [x, y, half]] = [edition, course.peek(), view.peek()];
  const offsets = Array.from({ length: GRID }, (_, at) => half * ((2 * at + 1) / GRID - 1));
  const grid = [offsets.map((own) => x + own), offsets.map((own) => y - own)];
  const state = { points: points.peek(), settings: settingsOf(learner.peek()), weights, place };
  if (state.points.length === 0) throw new Refusal({ say: (t) => t.points.noPoints });
  const { value, files } = await engine.call("teach", { state, advance, grid });
  if (began !== edition) return;
  const all = new Float32Array(files[0]?.buffer ?? new ArrayBuffer(0));
  const maps = Array.from({ length: all.length / GRID ** 2 }, (_, unit) =>
    all.subarray(unit * GRID ** 2, (unit + 1) * GRID ** 2),
  );
  batch(() => {
    latest.value = { ...value, maps };
    problem.value = value.failure;
    course.value = {
      start: course.peek().start ?? value.weights,
      weights: value.weights,
      place: value.place,
    };
    const since = value.losses[0]?.[0] ?? Infinity;
    losses.value = [...losses.peek().filter(([epoch]) => epoch < since), ...value.losses];
    if (advance === "none") return;
    moves.value = [...moves.peek(), ...value.moves.filter((own) => own.rule)].slice(-MOST_MOVES);
    lastMove.value = value.moves.at(-1) ?? null;
    if (value.done || value.failure) isPlaying.value = false;
  });
}

let [queue, isRefreshDue] = [Promise.resolve(), false];

/** Turns are taken in order, each from where the last one ended. */
export function turn(advance: Advance) {
  if (advance === "none" && isRefreshDue) return queue;
  isRefreshDue = advance === "none";
  queue = queue.then(async () => {
    if (advance === "none") isRefreshDue = false;
    try {
      await take(advance);
    } catch (error) {
      problem.value = problemOf(error);
      isPlaying.value = false;
    }
  });
  return queue;
}

/** Sets the weights. Unless it is given a `place` to go on from, the lesson begins again from them. */
export function begin(start: Weights | null, weights = start, place = NOWHERE) {
  edition++;
  batch(() => {
    course.value = { start, weights, place };
    [losses.value, moves.value, lastMove.value] = [[], [], null];
  });
  void turn("none");
}

export function setWeight(at: number, weight: number | null) {
  const { start, weights, place } = course.peek();
  const isUntrained = place.epochs + place.rows === 0;
  // A cut belongs to the network, so beginning again keeps it.
  const isOfStart = isUntrained || weight === null || start?.[at] === null;
  edition++;
  lastMove.value = null;
  course.value = {
    start: isOfStart ? (start?.with(at, weight) ?? null) : start,
    weights: weights?.with(at, weight) ?? null,
    place,
  };
  void turn("none");
}

export function setLearner(change: Partial<Learner>) {
  const before = learner.peek();
  const next = { ...before, ...change };
  const rules: Record<string, string> = RULES[next.model];
  if (next.model !== before.model) next.trainer = Object.keys(rules)[0] ?? "";
  if (next.trainer !== before.trainer) next.rate = rules[next.trainer] ?? "";
  const shape = ({ model, hidden, activation, seed }: Learner) =>
    JSON.stringify(model === "mlp" ? [hidden, activation, seed] : seed);
  learner.value = next;
  if (shape(next) !== shape(before)) begin(null);
  else if (next.model !== before.model) begin(course.peek().start);
}

export function takeSet(name: SetName) {
  batch(() => {
    [points.value, view.value, selected.value] = [SETS[name].points, SETS[name].view, 0];
    isPlaying.value = false;
    if (name === "example-1" && learner.peek().model !== "mlp") {
      begin(EXAMPLE_1_START);
      return;
    }
    const { start } = course.peek();
    begin(String(start) === String(EXAMPLE_1_START) ? [0, 0, 0] : start);
  });
}

export function setPoints(next: Point[], chosen = selected.peek()) {
  batch(() => {
    points.value = next.slice(0, MOST.points);
    selected.value = Math.max(0, Math.min(chosen, points.peek().length - 1));
    lastMove.value = null;
  });
}

export const setName = computed(() =>
  (Object.keys(SETS) as SetName[]).find(
    (name) => String(SETS[name].points) === String(points.value),
  ),
);

/** The units in each layer, from the inputs on. */
export const sizes = computed(() => [
  2,
  ...(learner.value.model === "mlp" ? learner.value.hidden : []),
  1,
]);
