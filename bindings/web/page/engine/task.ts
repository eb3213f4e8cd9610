import { batch, signal } from "@preact/signals";

import { type Problem, problemOf } from "./problem";

/**
 * Work of which only the newest matters, as when a slider moves. While one piece runs, each that
 * comes takes the place of the one that was waiting. A failure leaves the last result as it was.
 */
export class Task<T> {
  readonly result = signal<T | null>(null);
  readonly problem = signal<Problem | null>(null);
  readonly busy = signal(false);
  #waiting?: () => Promise<T>;

  run(work: () => Promise<T>) {
    this.#waiting = work;
    if (!this.busy.peek()) void this.#drain();
  }

  async #drain() {
    this.busy.value = true;
    for (let work; (work = this.#waiting);) {
      this.#waiting = undefined;
      try {
        const result = await work();
        batch(() => {
          this.result.value = result;
          this.problem.value = null;
        });
      } catch (error) {
        this.problem.value = problemOf(error);
      }
    }
    this.busy.value = false;
  }
}
