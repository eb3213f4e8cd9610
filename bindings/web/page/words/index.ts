import { computed, signal } from "@preact/signals";

import { en } from "./en";
import { zh } from "./zh";

export type Words = typeof en;

export const chosenLanguage = signal<"en" | "zh" | null>(null);
export const language = computed(
  () => chosenLanguage.value ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
);

export const words = (): Words => ({ en, zh })[language.value];

/** A name's words in one of the lists that the engine's own names index, or else the name itself. */
export function named(list: Record<string, string>, name: string) {
  return (Object.hasOwn(list, name) ? list[name] : undefined) ?? name;
}
