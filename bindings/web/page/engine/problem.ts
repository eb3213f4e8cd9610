import type { Words } from "../words";
import type { Failure } from "./protocol";

/** What went wrong: the engine's sentence, or one of the page's, in whichever language is shown. */
export type Problem = Failure | { say: (words: Words) => string; setting?: string };

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super("refused");
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return { say: (words) => words.crashed(error instanceof Error ? error.message : String(error)) };
}

/** The first of `controls` that a problem names. */
export function controlFor(problem: Problem | null, controls: readonly string[]) {
  if (problem === null || problem === "too large") return undefined;
  const named = Array.isArray(problem)
    ? problem.map((part) => (typeof part === "string" ? undefined : part.setting))
    : [problem.setting];
  return named.find((setting) => setting !== undefined && controls.includes(setting));
}
