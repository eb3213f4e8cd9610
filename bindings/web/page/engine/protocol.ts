// The requests that ../../src/lib.rs takes, and its answers.

export type Bytes = Uint8Array<ArrayBuffer>;
/** What controls hold, by each setting's name. */
export type Given = Record<string, string | string[] | boolean | undefined>;
export interface Mention {
  setting: string;
  value?: string | boolean;
  /** The sentence is about it, but does not name it. */
  unsaid?: boolean;
}
export type Sentence = (string | Mention)[];
export type Failure = Sentence | "too large";

export interface Choices {
  version: string;
  models: string[];
  trainers: { name: string; model: string }[];
}

export interface SourceNames {
  name: string;
  targets?: string;
  paths: string[];
  reading: Given;
}
export interface Preview {
  first: number;
  columns: { name: string; numeric: boolean; cells: string[] }[];
}
export interface ColumnProfile {
  name: string;
  kind: "number" | "date" | "category" | "text";
  missing: number;
  min?: number;
  max?: number;
  distinct?: number;
  commonest?: string[];
}
export interface TableView {
  profile: { rows: number; columns: ColumnProfile[] };
  notes: Sentence[];
  preview: Preview;
}
export type Task = "classify" | "regress";
export interface Casting {
  targets: string[];
  classes: string[] | null;
  task: Task;
  ignored: [string, Sentence][];
  notes: Sentence[];
}
export interface Run {
  interrupted: boolean;
  command: string;
  python: string;
}

export type Input = { name: string } & (
  { kind: "number" | "date"; min: number; max: number } | { kind: "category"; categories: string[] }
);
export interface About {
  description: string;
  parameters: number;
  inputs: Input[];
  targets: string[];
  /** What can be made great or small, the usual one first. */
  goals: string[];
  task: Task;
  dynamic: boolean;
  forecasts: boolean;
  exports: ExportKind[];
  probabilities: boolean;
  intervals: boolean;
  unseen: { accuracy?: number; rmse?: number } | null;
}
export interface Estimate {
  prediction: number;
  lower: number | null;
  upper: number | null;
}
export interface Curve {
  name: string;
  cell: number;
  label: string;
  is_whole: boolean;
  cells: number[];
  estimates: Estimate[][];
}
export interface Responses {
  outputs: string[];
  usual_output: number;
  estimates: Estimate[];
  class: string | null;
  note: string | null;
  interval: number | null;
  curves: Curve[];
}
export interface Search {
  goal: { maximize: string } | { minimize: string } | { aim: [string, number] };
  fix: [string, string][];
  range: [string, [string, string]][];
  require: string[];
  continuous: string[];
  count: number | null;
  explore: boolean;
  extrapolate: boolean;
}
export interface Optimum {
  settings: {
    inputs: Record<string, string | number>;
    targets: Record<string, Estimate>;
  }[];
  notes: Sentence[];
}
export interface Predicted {
  rows: number;
  noted: number;
  /** How many of the last columns the model made. */
  answers: number;
  notes: Sentence[];
  preview: Preview;
  forecast: Forecast | null;
}
export interface Forecast {
  measured: (number | null)[];
  predicted: number[];
  ends: [lower: number, upper: number][];
}
export type ExportKind =
  "xlsx" | "matlab" | "c" | "cSingle" | "cInteger" | "onnx" | "onnxSingle" | "equation";

export interface Exported {
  extension: string;
  notes: string[];
  rounding: { errors: number[]; changed: number; rows: number } | null;
}

/** Two inputs, and the class: 0 or 1. */
export type Point = [number, number, number];
/** Unit by unit, each with its bias last. A link that is cut has none. */
export type Weights = (number | null)[];
export interface Place {
  epochs: number;
  rows: number;
}
export type Verdict =
  | {
      separable: true;
      weights: number[];
      bias: number;
      margin: number;
      mistake_bound: number | null;
    }
  | { separable: false; witness: { row: number; share: number; class: string }[] }
  | { separable: null };
export interface RuleWorking {
  inputs: number[];
  net: number;
  output: number;
  error: number;
  before: number[];
  after: number[];
  lines: string[];
}
export interface LayersWorking {
  units: { unit: string; net: number; output: number; error: number; delta: number }[] | null;
  links: { from: string; to: string; weight: number; gradient: number; new: number }[];
}
export interface Move {
  epoch: number;
  row: number | null;
  rule?: RuleWorking;
  layers?: LayersWorking;
}
export type Advance = "none" | "step" | "epoch" | { epochs: number };
export interface Turn {
  weights: Weights;
  units: number[];
  place: Place;
  by_rows: boolean;
  loss: number;
  losses: [number, number][];
  done: boolean;
  wrong: boolean[];
  moves: Move[];
  foreign: string[];
  failure: Failure | null;
}

/** 1 is ink, 0 paper, and null unknown. */
export type Pixels = (number | null)[];
interface Letters {
  height: number;
  width: number;
  labels: string[];
  pictures: Pixels[];
  cue: Pixels;
}
export interface Recognised {
  epochs: number;
  errors: number;
  layer: { units: string[]; weights: number[][] };
  outputs: string[];
  nets: number[];
  label: string;
}
export interface Recalled {
  unstored: number[];
  outcome: "stored" | "inverse" | "spurious";
  pattern: number;
  ambiguous: boolean;
  changes: [number, boolean][];
  energy: number[];
}

/** For each verb, what goes with it and what comes back. */
export interface Verbs {
  choices: [Record<string, never>, Choices];
  read: [SourceNames, TableView];
  cast: [
    { settings: Given },
    { foreign: string[]; casting: Casting | null; failure: Failure | null },
  ];
  train: [{ settings: Given }, Run];
  report: [Record<string, never>, string];
  /** Whether a MAT-file has a network. */
  examine: [Record<string, never>, boolean];
  open: [{ variable?: string }, About];
  respond: [{ given: [string, string][] }, Responses];
  optimize: [{ search: Search; save?: string }, Optimum];
  predict: [{ source: SourceNames; interval?: string; ahead?: string; save?: string }, Predicted];
  export: [{ kind: ExportKind; name: string }, Exported];
  separate: [{ points: Point[] }, Verdict];
  teach: [
    {
      state: { points: Point[]; settings: Given; weights: Weights | null; place: Place };
      advance: Advance;
      grid: number[][];
    },
    Turn,
  ];
  recognise: [Letters & { settings: Given }, Recognised];
  recall: [Letters & { rule: string }, Recalled];
}

/** To the worker: the module, which comes first; a request; or the wish that a fit should stop. */
export type Order = { module: WebAssembly.Module } | { parts: Bytes[]; stopAt?: number } | "stop";
/** How far a fit has come, and how often it has asked whether to stop. */
export interface Progress {
  share: number;
  polls: number;
}
export type Report = { parts: Bytes[] } | { progress: Progress } | { crash: string };
