// The table that is open, the settings for it, and the models so far.
import { batch, computed, effect, signal } from "@preact/signals";

import { engine } from "../engine/engine";
import { type Problem, problemOf } from "../engine/problem";
import type { About, Bytes, Choices, Given, Run, TableView, Verbs } from "../engine/protocol";
import { Task } from "../engine/task";
import { stemOf } from "../parts/download";
import { Inlet, isModelFile, type Picked, request, type Source, sourceOf } from "./source";
import { Training } from "./training";

export const STEPS = ["table", "report", "explore", "optimise", "predict", "save"] as const;
export const step = signal<(typeof STEPS)[number]>("table");

export const choices = new Task<Choices>();
choices.run(async () => (await engine.call("choices", {})).value);

export const settings = signal<Given>({});
const COLUMN_LISTS = ["targets", "ignore", "keep", "increasing", "decreasing"];
export const COLUMN_CHOICES = ["group", "row_weight", "time", "record"];

export const table: Inlet<TableView> = new Inlet(async (source) => {
  const { value } = await engine.call("read", ...request(source));
  // The same file, read otherwise, keeps the settings for the columns that it still has.
  const isSame = source.files === table.result.peek()?.source.files;
  const names = new Set(value.profile.columns.map(({ name }) => name));
  const kept: Given = isSame ? { ...settings.peek() } : { ...source.settings };
  for (const list of COLUMN_LISTS) kept[list] = listOf(kept, list).filter((own) => names.has(own));
  for (const one of COLUMN_CHOICES) if (!names.has(String(kept[one]))) kept[one] = undefined;
  settings.value = kept;
  return value;
});

export function listOf(given: Given, name: string) {
  const list = given[name];
  return Array.isArray(list) ? list : [];
}

export const plan = new Task<Verbs["cast"][1]>();
const fitProblem = signal<Problem | null>(null);
export const settingsProblem = computed(
  () => fitProblem.value ?? plan.problem.value ?? plan.result.value?.failure ?? null,
);

effect(() => {
  const given = settings.value;
  if (!table.result.value) return;
  fitProblem.value = null;
  plan.run(async () => (await engine.call("cast", { settings: given })).value);
});

export interface Fitted {
  number: number;
  stem: string;
  about: About;
  file: Bytes;
  /** Unless it was opened from a file. */
  run?: Run & { report: Task<string>; source: Source };
}

const MOST_MODELS = 12;
export const models = signal<Fitted[]>([]);
export const model = signal<Fitted | null>(null);

async function adopt(
  stem: string,
  bytes: Bytes,
  { variable, run }: { variable?: string; run?: Fitted["run"] },
) {
  const { value: about, files } = await engine.call("open", { variable }, [bytes]);
  const number = (models.peek().at(-1)?.number ?? 0) + 1;
  const fitted = { number, stem, about, file: files[0] ?? bytes, run };
  batch(() => {
    models.value = [...models.peek(), fitted].slice(-MOST_MODELS);
    model.value = fitted;
    step.value = run ? "report" : about.dynamic ? "predict" : "explore";
  });
}

export async function returnTo(fitted: Fitted) {
  await engine.call("open", {}, [fitted.file]);
  model.value = fitted;
}

/** A saved model. Its `reading` may name one of a MAT-file's networks. */
export const savedModel = new Inlet(({ name, files, reading }) => {
  const variable = String(reading.variable ?? "").trim() || undefined;
  return adopt(stemOf(name), files[0]?.bytes ?? new Uint8Array(), { variable });
});

/** Opens what was dropped as a model if it is one, and else as a table. */
export async function openEither(picked: Picked[]) {
  const name = picked.length === 1 ? (picked[0]?.path ?? "") : "";
  const source = () => sourceOf(picked);
  const examine = async () => (await engine.call("examine", {}, request(await source())[1])).value;
  // If it cannot even be examined, the reader of tables will say why.
  const isModel =
    isModelFile(picked) || (/\.mat$/i.test(name) && (await examine().catch(() => false)));
  (isModel ? savedModel : table).take(source);
}

export const training = signal<Training | null>(null);

// Nothing outlives the tab, and the browser's Back button is an easy slip.
addEventListener("beforeunload", (event) => {
  if (training.peek() ?? models.peek().some((own) => own.run)) event.preventDefault();
});

export async function train() {
  const source = table.result.peek()?.source;
  if (!source || training.peek()) return;
  const fit = (training.value = new Training(source, settings.peek()));
  fitProblem.value = null;
  const report = new Task<string>();
  try {
    const answer = await fit.answer;
    if (!answer?.files[0]) return;
    await adopt(stemOf(source.name), answer.files[0], { run: { ...answer.value, report, source } });
    training.value = null;
    const drawn = fit.report();
    report.run(() => drawn);
    await Promise.allSettled([drawn]);
  } catch (error) {
    fitProblem.value = fit.isStopping.peek() ? { say: (t) => t.data.tooSoon } : problemOf(error);
    step.value = "table";
  } finally {
    if (training.peek() === fit) training.value = null;
    fit.close();
  }
}
