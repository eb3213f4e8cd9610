import { signal } from "@preact/signals";

import { type Answer, Engine } from "../engine/engine";
import type { Given, Progress } from "../engine/protocol";
import { request, type Source } from "./source";

const CAN_PAUSE = "Suspending" in WebAssembly;

/** One fit, in a worker of its own, so that all else still works meanwhile. */
export class Training {
  readonly progress = signal({ share: 0, seconds: 0 });
  readonly isStopping = signal(false);
  /** It is null if the fit is given up. */
  readonly answer: Promise<Answer<"train"> | null>;
  #engine = new Engine();
  #polls = 0;
  #began = performance.now();
  #settle!: (answer: Promise<Answer<"train">> | null) => void;

  constructor(
    private readonly source: Source,
    private readonly settings: Given,
  ) {
    this.answer = new Promise((settle) => (this.#settle = settle));
    this.#start();
  }

  /** Once there is an answer. */
  async report() {
    return (await this.#engine.call("report", {})).value;
  }

  close() {
    this.#engine.close();
  }

  /** Ends with the best model so far. */
  stop() {
    this.isStopping.value = true;
    if (CAN_PAUSE) {
      this.#engine.stop();
      return;
    }
    // The worker cannot hear. But a fit always takes the same steps, so another can stop at this one.
    this.#engine.close();
    this.#engine = new Engine();
    this.#start(this.#polls);
  }

  giveUp() {
    this.#settle(null);
  }

  #start(stopAt?: number) {
    const onProgress = ({ share, polls }: Progress) => {
      this.#polls = polls;
      this.progress.value = { share, seconds: (performance.now() - this.#began) / 1000 };
    };
    const [engine, { settings }] = [this.#engine, this];
    const read = engine.call("read", ...request(this.source));
    const fit = engine.call("train", { settings }, [], { onProgress, stopAt });
    const answer = Promise.all([read, fit]).then(([, own]) => own);
    const settle = () => this.#settle(answer);
    answer.then(settle, settle);
  }
}
