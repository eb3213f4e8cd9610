import { Refusal } from "./problem";
import type { Bytes, Failure, Order, Progress, Report, Verbs } from "./protocol";

export interface Answer<V extends keyof Verbs> {
  value: Verbs[V][1];
  files: Bytes[];
}

export interface Watching {
  onProgress: (progress: Progress) => void;
  /** Stop once the fit has asked this often. */
  stopAt?: number;
}

async function compile() {
  const packed = atob(document.getElementById("engine")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export const compiled = compile();

/** One worker, which answers requests in turn. After a crash it starts again where it was. */
export class Engine {
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();
  /** The requests that left a table or a model with the worker. */
  #kept = new Map<string, Bytes[]>();

  call<V extends keyof Verbs>(
    verb: V,
    details: Verbs[V][0],
    files: Bytes[] = [],
    watching?: Watching,
  ): Promise<Answer<V>> {
    const request = [new TextEncoder().encode(JSON.stringify({ verb, with: details })), ...files];
    const answer = this.#queue.then(async () => {
      const worker = this.#worker ?? (await this.#start());
      const [head, ...rest] = await this.#exchange(worker, request, watching);
      const { value, failure } = JSON.parse(new TextDecoder().decode(head)) as {
        value: Verbs[V][1];
        failure?: Failure;
      };
      if (failure) throw new Refusal(failure);
      if (verb === "read" || verb === "open") this.#kept.set(verb, request);
      return { value, files: rest };
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  /** Asks a fit to end with the best model so far. */
  stop() {
    this.#worker?.postMessage("stop" satisfies Order);
  }

  /** Ends the worker. A call that is under way is never answered. */
  close() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #start() {
    const module = await compiled;
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER)}`);
    worker.postMessage({ module } satisfies Order);
    this.#worker = worker;
    for (const request of this.#kept.values()) await this.#exchange(worker, request);
    return worker;
  }

  #exchange(worker: Worker, parts: Bytes[], watching?: Watching) {
    return new Promise<Bytes[]>((resolve, reject) => {
      const crash = (cause: string) => {
        this.close();
        reject(new Error(cause));
      };
      worker.onerror = (event) => crash(event.message);
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("progress" in data) watching?.onProgress(data.progress);
        else if ("crash" in data) crash(data.crash);
        else resolve(data.parts);
      };
      worker.postMessage({ parts, stopAt: watching?.stopAt } satisfies Order);
    });
  }
}

/** For all but training, which has a worker to itself. */
export const engine = new Engine();
