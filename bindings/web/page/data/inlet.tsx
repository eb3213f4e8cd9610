// Bringing a table in, and correcting how it is read.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

import { controlFor } from "../engine/problem";
import type { Preview } from "../engine/protocol";
import { Button, Card, Field, FileButton, Fold, Scroller } from "../parts/controls";
import { Icon } from "../parts/icons";
import { Trouble } from "../parts/sentences";
import { words } from "../words";
import { type Controls, Form } from "./form";
import { hold, type Inlet, pick, type Picked, sourceOf, sourceOfText } from "./source";

const READING: Controls = {
  header: "guessed",
  delimiter: { menu: "comma semicolon tab bar space aligned full-width none".split(" ") },
  decimal: { menu: ["point", "comma"] },
  encoding: { example: "gbk" },
  date_order: { menu: ["dmy", "mdy"] },
  percent: { menu: ["whole", "fraction"] },
  sheet: { example: "" },
  variables: "list",
  transpose: "guessed",
  categorical: "list",
  missing: "list",
  not_missing: "list",
  keep_case: { on: true },
};

/** Files go to the inlet, unless `onFiles` sorts them out. */
export function DropZone<T>(props: {
  inlet: Inlet<T>;
  onFiles?: (picked: Picked[]) => void;
  children?: ComponentChildren;
}) {
  const {
    inlet,
    children,
    onFiles = (picked: Picked[]) => inlet.take(() => sourceOf(picked)),
  } = props;
  const t = words().data;
  const pasted = useSignal<string | null>(null);
  const take = (files: File[]) => onFiles(pick(files));
  return (
    <div class="drop-zone">
      <Icon name="upload" />
      <p class="lead">{t.drop}</p>
      <p class="hint">{t.formats}</p>
      <div class="row">
        <FileButton label={t.chooseFile} primary multiple onFiles={take} />
        <Button
          pressed={pasted.value !== null}
          onClick={() => (pasted.value = pasted.value === null ? "" : null)}
        >
          {t.paste}
        </Button>
        <FileButton label={t.chooseFolder} folder onFiles={take} />
        {children}
      </div>
      {pasted.value !== null && (
        <div class="pasting">
          <Field label={t.pasteHere}>
            {(ties) => (
              <textarea
                {...ties}
                rows={6}
                wrap="off"
                value={pasted.value ?? ""}
                onInput={(event) => (pasted.value = event.currentTarget.value)}
              />
            )}
          </Field>
          <Button
            primary
            onClick={() => inlet.take(() => sourceOfText("pasted.csv", pasted.peek() ?? ""))}
          >
            {t.readPasted}
          </Button>
        </div>
      )}
    </div>
  );
}

/** The file that an inlet holds, or has refused. `children` tell of the last one that it read. */
export function SourceCard<T>(props: {
  inlet: Inlet<T>;
  /** Settings whose problems are shown elsewhere. */
  others?: string[];
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  const t = words().data;
  const { inlet } = props;
  const [wanted, good] = [inlet.wanted.value, inlet.result.value?.source];
  const problem = controlFor(inlet.problem.value, props.others ?? []) ? null : inlet.problem.value;
  if (!wanted) return <Trouble problem={problem} />;
  const isPlaced = controlFor(problem, Object.keys(READING)) !== undefined;
  const isOther = good?.files !== wanted.files;
  const addTargets = (files: File[]) => {
    inlet.take(async () => ({ ...wanted, targets: (await hold(pick(files)))[0] }));
  };
  return (
    <Card title={wanted.name} class="source" aside={props.aside}>
      {!isPlaced && <Trouble problem={problem} />}
      {problem && good && (
        <p>
          <Button icon="back" onClick={() => inlet.giveUp()}>
            {t.goOnWith(good.name)}
          </Button>
        </p>
      )}
      {isOther ? inlet.busy.value && <p role="status">{t.reading}</p> : props.children}
      <Fold title={t.correctReading} needed={isPlaced}>
        <Form
          controls={READING}
          given={wanted.reading}
          problem={problem}
          onChange={(reading) => inlet.amend({ reading })}
        />
        <p class="row">
          {wanted.targets ? (
            <Button icon="close" onClick={() => inlet.amend({ targets: undefined })}>
              {t.dropTargets(wanted.targets.path)}
            </Button>
          ) : (
            <FileButton label={t.addTargets} onFiles={addTargets} />
          )}
        </p>
      </Fold>
    </Card>
  );
}

/** The last `answers` columns are a model's. All but its notes come first, where a phone shows them. */
export function Rows(props: { label: string; preview: Preview; answers?: number }) {
  const { first, columns: all } = props.preview;
  const given = all.slice(0, all.length - (props.answers ?? 0));
  const [made, notes] = [all.slice(given.length, -1), all.slice(given.length).slice(-1)];
  const columns = [...made, ...given, ...notes.filter(({ cells }) => cells.some(Boolean))];
  const classOf = (at: number) =>
    `${columns[at]?.numeric ? "number" : ""} ${at < made.length ? "answer" : ""}`;
  return (
    <Scroller label={props.label}>
      <table>
        <thead>
          <tr>
            <td />
            {columns.map(({ name }, at) => (
              <th key={name} class={classOf(at)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns[0]?.cells.map((_, row) => (
            <tr key={row}>
              <th scope="row">{first + row}</th>
              {columns.map(({ name, cells }, at) => (
                <td key={name} class={classOf(at)}>
                  {cells[row]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
