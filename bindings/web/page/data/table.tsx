// The first step: a table comes in, and is trained on.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { Button, Card, FileButton } from "../parts/controls";
import { Notes, Trouble } from "../parts/sentences";
import { controlFor } from "../engine/problem";
import { words } from "../words";
import { Columns } from "./columns";
import { EXAMPLES } from "./examples";
import { Form } from "./form";
import { DropZone, Rows, SourceCard } from "./inlet";
import { isModelFile, pick, type Picked, sourceOf } from "./source";
import { savedModel, table } from "./state";
import { Trainer } from "./trainer";

export function TableStep() {
  const t = words().data;
  const [read, isChoosing] = [table.result.value, useSignal(false)];
  useEffect(() => {
    isChoosing.value = false;
  }, [table.wanted.value?.files]);
  const another = (
    <Button
      icon="table"
      pressed={isChoosing.value}
      onClick={() => (isChoosing.value = !isChoosing.value)}
    >
      {t.another}
    </Button>
  );
  const source = (
    <SourceCard inlet={table} aside={read && another}>
      {read && (
        <>
          <p class="hint">{t.size(read.answer.profile.rows, read.answer.profile.columns.length)}</p>
          <Rows label={t.firstRows} preview={read.answer.preview} />
          <Notes notes={read.answer.notes} />
        </>
      )}
    </SourceCard>
  );
  return (
    <div class="stack">
      {!read && (
        <div class="welcome">
          <h1>{t.headline}</h1>
          <p>{t.pitch}</p>
        </div>
      )}
      <div class={read ? "stack" : "stack narrow"}>
        <RefusedModel />
        {!read && source}
        {(!read || isChoosing.value) && <Choices />}
      </div>
      {read && (
        <div class="workbench">
          {source}
          <Trainer columns={read.answer.profile.columns} />
          <Columns columns={read.answer.profile.columns} />
        </div>
      )}
    </div>
  );
}

/** A MAT-file that is chosen as a table is one, whatever else it holds. */
function choose(picked: Picked[]) {
  (isModelFile(picked) ? savedModel : table).take(() => sourceOf(picked));
}

function Choices() {
  const t = words().data;
  return (
    <>
      <DropZone inlet={table} onFiles={choose}>
        <FileButton
          label={t.openModel}
          onFiles={(files) => savedModel.take(() => sourceOf(pick(files)))}
        />
      </DropZone>
      <section aria-label={t.orExample}>
        <h2 class="aside-heading">{t.orExample}</h2>
        <div class="examples">
          {(Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map((name) => (
            <button
              key={name}
              onClick={() =>
                table.take(() => ({ ...EXAMPLES[name], files: [...EXAMPLES[name].files] }))
              }
            >
              <small>{t.examples[name].kind}</small>
              <b>{t.examples[name].title}</b>
              <span>{t.examples[name].about}</span>
            </button>
          ))}
        </div>
      </section>
    </>
  );
}

function RefusedModel() {
  const [problem, wanted] = [savedModel.problem.value, savedModel.wanted.value];
  if (!problem) return null;
  const close = () => (savedModel.problem.value = null);
  const aside = <Button icon="close" label={words().close} quiet onClick={close} />;
  return (
    <Card title={words().data.modelRefused} aside={aside}>
      <Trouble problem={problem} />
      {wanted && (controlFor(problem, ["variable"]) ?? wanted.reading.variable) !== undefined && (
        <>
          <Form
            controls={{ variable: { example: "net" } }}
            given={wanted.reading}
            onChange={(reading) => (savedModel.wanted.value = { ...wanted, reading })}
          />
          <p>
            <Button primary onClick={() => savedModel.amend()}>
              {words().data.openNetwork}
            </Button>
          </p>
        </>
      )}
    </Card>
  );
}
