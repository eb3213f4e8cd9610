import type { Problem } from "../engine/problem";
import type { Mention, Sentence } from "../engine/protocol";
import { language, named, words } from "../words";

/** A setting, by the label of its control. */
function Control({ setting, value, unsaid }: Mention) {
  if (unsaid) return null;
  const t = words();
  const shown = typeof value === "boolean" ? (value ? t.yes : t.no) : value;
  return (
    <b class="mention" lang={language.value}>
      {named(t.settings, setting)}
      {shown !== undefined && t.colon + named(t.values, shown)}
    </b>
  );
}

/** The engine speaks English, and starts its sentences small. */
export function Said({ sentence }: { sentence: Sentence }) {
  return (
    <span lang="en">
      {sentence.map((part, at) =>
        typeof part === "string" ? part : <Control key={at} {...part} />,
      )}
    </span>
  );
}

export function Trouble({ problem, id }: { problem?: Problem | null; id?: string }) {
  if (!problem) return null;
  const t = words();
  return (
    <p class="problem" role="alert" id={id}>
      {Array.isArray(problem) && <Said sentence={problem} />}
      {problem === "too large" && (
        <>
          {t.tooLarge} <code>shallownet train {t.yourFile}</code>
        </>
      )}
      {typeof problem === "object" && "say" in problem && problem.say(t)}
    </p>
  );
}

export function Notes({ notes }: { notes: Sentence[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note, at) => (
        <li key={at}>
          <Said sentence={note} />
        </li>
      ))}
    </ul>
  );
}
