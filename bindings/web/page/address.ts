// The address holds the screen, the language and a lesson, as #points?lang=zh&set=xor&….
// It never holds anything of the user's own table.
import { batch, effect, signal } from "@preact/signals";

import * as letters from "./letters/lesson";
import { download } from "./parts/download";
import * as points from "./points/address";
import { chosenLanguage } from "./words";

const LESSONS = { points, letters };
export type Screen = "data" | keyof typeof LESSONS;

export const screen = signal<Screen>("data");
/** Whether the address had a lesson that could not be read. */
export const isDamaged = signal(false);

function fragment() {
  const fields = new URLSearchParams(screen.value === "data" ? {} : LESSONS[screen.value].write());
  if (chosenLanguage.value) fields.set("lang", chosenLanguage.value);
  const query = fields.toString().replaceAll("%2C", ",");
  return `#${screen.value}${query && "?"}${query}`;
}

function read(hash: string) {
  const [name, query] = hash.slice(1).split("?");
  const fields = new URLSearchParams(query);
  const language = fields.get("lang");
  fields.delete("lang");
  batch(() => {
    if (language === "en" || language === "zh") chosenLanguage.value = language;
    screen.value = name === "points" || name === "letters" ? name : "data";
    isDamaged.value =
      screen.value !== "data" && fields.toString() !== "" && !LESSONS[screen.value].read(fields);
  });
}

export function followAddress() {
  read(location.hash || (document.documentElement.dataset.lesson ?? ""));
  addEventListener("hashchange", ({ newURL }) => read(new URL(newURL).hash));
  // Browsers limit how often an address may change, and a lesson that plays changes every frame.
  let [wanted, isResting] = [location.hash || "#data", false];
  const write = () => {
    isResting = wanted !== (location.hash || "#data");
    if (!isResting) return;
    history.replaceState(null, "", wanted);
    const written = wanted;
    setTimeout(() => {
      isResting = false;
      if (wanted !== written) write();
    }, 350);
  };
  effect(() => {
    wanted = fragment();
    if (!isResting) write();
  });
}

export const lessonLink = () => location.href.replace(/#.*|$/, fragment);

/** Saves a copy of this whole page that opens at the lesson, for where a link cannot reach. */
export function saveLesson() {
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  copy.querySelector("#page")?.replaceChildren();
  copy.dataset.lesson = fragment();
  download("lesson.html", `<!DOCTYPE html>\n${copy.outerHTML}`);
}
