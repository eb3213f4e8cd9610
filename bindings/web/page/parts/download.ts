import type { Bytes } from "../engine/protocol";

export function download(name: string, contents: Bytes | string | undefined) {
  const link = document.createElement("a");
  // With no type of its own, a browser would add an ending to the name.
  link.href = URL.createObjectURL(new Blob([contents ?? ""], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file's name without its endings. */
export const stemOf = (name: string) => name.replace(/(\.model)?\.\w+(\.gz)?$/, "") || "table";
