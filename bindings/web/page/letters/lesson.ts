// A lesson on letters, and the same as the fields of an address.
import { signal } from "@preact/signals";

import art from "../../../../examples/letters.txt";
import cues from "../../../../examples/letter-cues.csv";
import type { Pixels } from "../engine/protocol";

export const [HEIGHT, WIDTH] = [7, 5];
export const MOST_LETTERS = 26;
export const LONGEST_LABEL = 12;
export const BLANK: Pixels = Array<number>(HEIGHT * WIDTH).fill(0);

export interface Letter {
  label: string;
  pixels: Pixels;
}

export const EXAMPLES: Letter[] = art
  .trim()
  .split(/\r?\n\r?\n/)
  .map((block) => {
    const [label = "", ...rows] = block.split(/\r?\n/);
    return { label, pixels: Array.from(rows.join(""), (mark) => Number(mark === "#")) };
  });

/** The memory's rules, and then the networks, each with its settings. */
export const MEMORIES = ["projection", "hebb"];
export const NETWORKS = {
  perceptron: { model: "perceptron" },
  adaline: { trainer: "lms" },
  mlp: { trainer: "rprop", hidden: "8" },
};

export const letters = signal(EXAMPLES);
export const selected = signal(0);
/** At first it is a noisy A. */
export const cue = signal<Pixels>(
  cues.split("\n")[1]?.split(",", BLANK.length).map(Number) ?? BLANK,
);
export const method = signal("projection");

const textOf = (pixels: Pixels) => pixels.map((own) => own ?? "x").join("");
const pixelsOf = (text: string) => Array.from(text, (own) => (own === "x" ? null : Number(own)));

export function write() {
  const drawn = letters.value === EXAMPLES ? [] : letters.value;
  return [
    ["method", method.value],
    ["cue", textOf(cue.value)],
    ...drawn.map(({ label, pixels }) => ["letter", textOf(pixels) + label]),
  ];
}

/** Anyone may have written an address, so nothing is taken from one unless all of it is sound. */
export function read(fields: URLSearchParams) {
  const [drawn, cells] = [fields.getAll("letter"), BLANK.length];
  const [how, hint] = [fields.get("method") ?? "projection", fields.get("cue") ?? textOf(BLANK)];
  const isSound =
    [...MEMORIES, ...Object.keys(NETWORKS)].includes(how) &&
    new RegExp(`^[01x]{${cells}}$`).test(hint) &&
    drawn.length <= MOST_LETTERS &&
    drawn.every((own) => new RegExp(`^[01]{${cells}}.{0,${LONGEST_LABEL}}$`).test(own));
  if (!isSound) return false;
  const letterOf = (own: string) => ({
    label: own.slice(cells),
    pixels: pixelsOf(own.slice(0, cells)),
  });
  letters.value = drawn.length > 0 ? drawn.map(letterOf) : EXAMPLES;
  [method.value, cue.value, selected.value] = [how, pixelsOf(hint), 0];
  return true;
}
