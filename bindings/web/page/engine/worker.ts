// Runs the module off the page's thread. ../../src/host.rs is the other side.
//
// A page on a file: address may share no memory with its worker, and a busy worker reads no
// messages. So a fit pauses now and then, by JavaScript Promise Integration where there is that.
import type { Bytes, Order, Report } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  shallownet_reserve: (length: number) => number;
  shallownet_answer: () => void;
}
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (wait: () => Promise<void>) => WebAssembly.ImportValue;
  promising?: (run: () => void) => () => Promise<void>;
};
const PAUSE_EVERY_MS = 100;
const [GO_ON, STOP, PAUSE] = [0, 1, 2];

let instance: Promise<Exports>;
let memory: WebAssembly.Memory;
let job = { parts: [] as Bytes[], panic: "", polls: 0, stopAt: Infinity, due: 0 };

const tell = (report: Report) => postMessage(report);
// Addresses come signed.
const view = (start: number, length: number) => new Uint8Array(memory.buffer, start >>> 0, length);

function watch(share: number) {
  if (++job.polls >= job.stopAt) return STOP;
  if (performance.now() < job.due) return GO_ON;
  job.due = performance.now() + PAUSE_EVERY_MS;
  tell({ progress: { share, polls: job.polls } });
  return PAUSE;
}

// Unlike a timer, a channel has no least delay.
const channel = new MessageChannel();
const pause = () =>
  new Promise<void>((resume) => {
    channel.port1.onmessage = () => resume();
    channel.port2.postMessage(null);
  });

async function instantiate(module: WebAssembly.Module) {
  const imports: WebAssembly.Imports = {
    host: {
      send: (start: number, length: number) => job.parts.push(view(start, length).slice()),
      fail: (start: number, length: number) => {
        job.panic = new TextDecoder().decode(view(start, length));
      },
      watch,
      pause: Suspending ? new Suspending(pause) : () => undefined,
    },
  };
  // Dependencies bring imports of wasm-bindgen's. Only a new workbook calls one, for the time.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      if (name.startsWith("__wbg_now_")) return Date.now();
      throw new Error(`${name} is not supplied`);
    };
  }
  const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  memory = exports.memory;
  return exports;
}

async function answer(parts: Bytes[], stopAt: number) {
  job = { parts: [], panic: "", polls: 0, stopAt, due: performance.now() + PAUSE_EVERY_MS };
  try {
    const { shallownet_reserve: reserve, shallownet_answer: run } = await instance;
    for (const part of parts) view(reserve(part.length), part.length).set(part);
    if (promising) await promising(run)();
    else run();
    tell({ parts: job.parts });
  } catch (error) {
    tell({ crash: job.panic || String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  if (data === "stop") job.stopAt = 0;
  else if ("module" in data) instance = instantiate(data.module);
  else void answer(data.parts, data.stopAt ?? Infinity);
});
