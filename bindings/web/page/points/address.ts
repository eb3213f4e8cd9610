// A lesson on points as the fields of an address.
import type { Point, Weights } from "../engine/protocol";
import * as lesson from "./lesson";
import { SET_NAMES, SETS, type View } from "./sets";
import { weightCount } from "./shape";

const listed = (weights: Weights) => weights.map((own) => own ?? "cut").join();

export function write(): Record<string, string> {
  const { model, trainer, rate, batch, hidden, activation, seed } = lesson.learner.value;
  const [{ start, weights, place }, set] = [lesson.course.value, lesson.setName.value];
  const view = lesson.view.value.join();
  return {
    ...(set ? { set } : { points: lesson.points.value.join("_") }),
    ...(view !== (set && SETS[set].view.join()) && { view }),
    ...{ model, trainer, rate, batch },
    ...(model === "mlp" && { hidden: hidden.join(), activation }),
    ...(seed > 0 && { seed: String(seed) }),
    ...(start && { start: listed(start) }),
    ...(weights &&
      place.epochs + place.rows > 0 && {
        weights: listed(weights),
        at: `${place.epochs},${place.rows}`,
      }),
  };
}

const numbers = (text: string) => text.split(",").map((own) => (own === "" ? NaN : Number(own)));
const isWhole = (own: number, least: number, most: number) =>
  Number.isInteger(own) && own >= least && own <= most;
const isTame = (own: number | null) => own === null || Math.abs(own) <= 1e12;

/** Anyone may have written an address, so nothing is taken from one unless all of it is sound. */
export function read(fields: URLSearchParams) {
  const field = <T>(name: string, parse: (text: string) => T) => {
    const text = fields.get(name);
    return text === null ? undefined : parse(text);
  };
  const setName = fields.get("set") ?? "example-1";
  const set = SET_NAMES.find((own) => own === setName);
  const model = fields.get("model") ?? "perceptron";
  if (!set || !Object.hasOwn(lesson.RULES, model)) return false;

  const usual = lesson.FIRST_LEARNER;
  const rules = new Map(Object.entries(lesson.RULES[model as lesson.Kind]));
  const trainer = fields.get("trainer") ?? [...rules.keys()][0] ?? "";
  const learner: lesson.Learner = {
    model: model as lesson.Kind,
    trainer,
    rate: fields.get("rate") ?? rules.get(trainer) ?? "",
    batch: fields.get("batch") === "all" ? "all" : "1",
    hidden: field("hidden", numbers) ?? usual.hidden,
    activation: fields.get("activation") ?? usual.activation,
    seed: field("seed", Number) ?? 0,
  };
  const points =
    field("points", (text) => (text ? text.split("_").map(numbers) : [])) ?? SETS[set].points;
  const view = field("view", numbers) ?? SETS[set].view;
  const [start = null, weights = start] = ["start", "weights"].map((name) =>
    field(name, (text) =>
      text.split(",").map((own) => (own === "cut" ? null : Number(own || NaN))),
    ),
  );
  const [epochs = 0, rows = 0] = field("at", numbers) ?? [];
  const { hidden } = learner;
  const isSound =
    rules.has(trainer) &&
    lesson.ACTIVATIONS.includes(learner.activation) &&
    hidden.length <= lesson.MOST.layers &&
    hidden.every((own) => isWhole(own, 1, lesson.MOST.units)) &&
    [learner.seed, epochs, rows].every((own) => isWhole(own, 0, 1e9)) &&
    points.length <= lesson.MOST.points &&
    points.every((own) => own.length === 3 && own.every(isTame) && isWhole(own[2] ?? -1, 0, 1)) &&
    view.length === 3 &&
    view.every(isTame) &&
    (view[2] ?? 0) >= 1e-3 &&
    [start, weights].every(
      (own) =>
        !own ||
        (own.length === weightCount([2, ...(model === "mlp" ? hidden : []), 1]) &&
          own.every(isTame)),
    );
  if (!isSound) return false;
  lesson.learner.value = learner;
  lesson.view.value = view as View;
  lesson.setPoints(points as Point[], 0);
  lesson.begin(start, weights, { epochs, rows });
  return true;
}
