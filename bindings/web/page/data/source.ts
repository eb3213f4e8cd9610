// The user's files, on their way to the engine.
import { signal } from "@preact/signals";

import { Refusal } from "../engine/problem";
import type { Bytes, Given, SourceNames } from "../engine/protocol";
import { Task } from "../engine/task";

/** More than this is refused before any of it is read. */
export const MOST_BYTES = 50_000_000;

interface Held {
  path: string;
  bytes: Bytes;
}
export interface Source {
  /** A file, or a folder of pictures. */
  name: string;
  files: Held[];
  /** A second file, of targets. */
  targets?: Held;
  reading: Given;
  /** What an example is to be trained with. */
  settings?: Given;
  /** Whether it has no file on the user's disk, as when it was pasted. */
  isUnsaved?: boolean;
}
export interface Picked {
  path: string;
  file: File;
}

export const pick = (files: File[]): Picked[] =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));

export const isModelFile = ([only, other]: Picked[]) => !other && /\.json$/i.test(only?.path ?? "");

export async function hold(picked: Picked[]): Promise<Held[]> {
  if (picked.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
    throw new Refusal("too large");
  }
  const read = async ({ path, file }: Picked) => {
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Refusal({ say: (words) => words.data.unreadable(path) });
    });
    return { path, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(picked.map(read));
}

/** One file, one folder, or several pictures as if they were a folder. */
export async function sourceOf(picked: Picked[]): Promise<Source> {
  const [name, ...others] = new Set(picked.map(({ path }) => path.replace(/\/.*/s, "")));
  if (name !== undefined && others.length === 0) {
    return { name, files: await hold(picked), reading: {} };
  }
  if (name === undefined || !picked.every(({ path }) => /\.png$/i.test(path))) {
    throw new Refusal({ say: (words) => words.data.oneTable });
  }
  return sourceOf(picked.map(({ path, file }) => ({ path: `pictures/${path}`, file })));
}

export function sourceOfText(name: string, text: string): Source {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MOST_BYTES) throw new Refusal("too large");
  return { name, files: [{ path: name, bytes }], reading: {}, isUnsaved: true };
}

type Handle =
  FileSystemFileHandle | { kind: "directory"; name: string; values: () => AsyncIterable<Handle> };
/** Only Chromium has it. The older way into a folder does not work from a file: address. */
type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<Handle | null> };

async function walk(handle: Handle | null | undefined, folder = ""): Promise<Picked[]> {
  if (!handle) return [];
  const path = folder + handle.name;
  if (handle.kind === "file") return [{ path, file: await handle.getFile() }];
  const found: Picked[][] = [];
  for await (const own of handle.values()) found.push(await walk(own, `${path}/`));
  return found.flat();
}

/** It must be called during the drop, after which the browser forgets what was dropped. */
export async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const items: Item[] = [...transfer.items];
  const folder = items.find((item) => item.webkitGetAsEntry()?.isDirectory);
  if (!folder) return pick([...transfer.files]);
  const found = await walk(await folder.getAsFileSystemHandle?.());
  if (found.length === 0) throw new Refusal({ say: (words) => words.data.noFolder });
  return found;
}

export function request({ name, files, targets, reading }: Source): [SourceNames, Bytes[]] {
  const all = targets ? [...files, targets] : files;
  const names = { name, targets: targets?.path, paths: all.map(({ path }) => path), reading };
  return [names, all.map(({ bytes }) => bytes)];
}

/** A place that takes a table. One that is refused stays there to be mended, beside the last good one. */
export class Inlet<T> extends Task<{ source: Source; answer: T }> {
  readonly wanted = signal<Source | null>(null);

  constructor(private readonly use: (source: Source) => Promise<T>) {
    super();
  }

  take(get: () => Source | Promise<Source>) {
    this.run(async () => {
      const source = await get();
      this.wanted.value = source;
      return { source, answer: await this.use(source) };
    });
  }

  /** Tries the same files again, with any changes. */
  amend(change: Partial<Source> = {}) {
    const before = this.wanted.peek();
    if (!before) return;
    const source = (this.wanted.value = { ...before, ...change });
    this.run(async () => ({ source, answer: await this.use(source) }));
  }

  giveUp() {
    this.wanted.value = this.result.peek()?.source ?? null;
    this.problem.value = null;
  }
}
