// Another table's rows, each with its prediction.
import { effect, signal } from "@preact/signals";

import { engine } from "../engine/engine";
import type { Given } from "../engine/protocol";
import { Task } from "../engine/task";
import { Button, Card, Fold } from "../parts/controls";
import { download, stemOf } from "../parts/download";
import { Notes, Trouble } from "../parts/sentences";
import { words } from "../words";
import { ForecastChart } from "./forecast";
import { type Controls, Form } from "./form";
import { DropZone, Rows, SourceCard } from "./inlet";
import { Report } from "./report";
import { Inlet, request, type Source } from "./source";
import { type Fitted, model } from "./state";

const options = signal<Given>({});
const saving = new Task<void>();

function predict(source: Source, save?: string) {
  const [names, files] = request(source);
  const text = (name: string) => String(options.peek()[name] ?? "").trim() || undefined;
  const details = { source: names, interval: text("interval"), ahead: text("ahead"), save };
  return engine.call("predict", details, files);
}

export const rowsToPredict = new Inlet(async (source) => {
  const { value, files } = await predict(source);
  return { ...value, report: files[0] && new TextDecoder().decode(files[0]) };
});

// Another model is asked about the same rows, and what the last one said is not left standing.
effect(() => {
  const about = model.value?.about;
  options.value = { interval: about?.intervals ? "0.9" : "" };
  rowsToPredict.result.value = null;
  rowsToPredict.amend();
});

export function Predict({ fitted: { about, run } }: { fitted: Fitted }) {
  const t = words().data;
  const made = rowsToPredict.result.value;
  const names = about.inputs.map(({ name }) => name);
  const isByPosition = names.length > 0 && names.every((name, at) => name === String(at + 1));
  const controls: Controls = {
    ...(about.task === "regress" && { interval: { example: "0.9" } }),
    ...(about.forecasts && { ahead: { example: "12" } }),
  };
  const save = (source: Source, ending: string) => {
    const name = `${stemOf(source.name)}.predictions.${ending}`;
    saving.run(async () => download(name, (await predict(source, name)).files[0]));
  };
  const downloads = made && !rowsToPredict.problem.value && (
    <span class="row">
      <Button primary icon="download" onClick={() => save(made.source, "csv")}>
        CSV
      </Button>
      <Button icon="download" onClick={() => save(made.source, "xlsx")}>
        Excel
      </Button>
    </span>
  );
  return (
    <div class="stack">
      <Card title={t.predictTitle}>
        <p class="hint">
          {isByPosition
            ? t.needsPositions(names.length)
            : t.needsColumns(names.slice(0, 20), names.length)}{" "}
          {about.dynamic && t.dynamicRows}
        </p>
        <DropZone inlet={rowsToPredict}>
          {run && (
            <Button onClick={() => rowsToPredict.take(() => run.source)}>{t.useTraining}</Button>
          )}
        </DropZone>
        {Object.keys(controls).length > 0 && (
          <Form
            controls={controls}
            given={options.value}
            problem={rowsToPredict.problem.value}
            onChange={(given) => {
              options.value = given;
              // A forecast goes on from the training table, unless another was given.
              if (given.ahead && run && !rowsToPredict.wanted.peek()) {
                rowsToPredict.take(() => run.source);
              } else rowsToPredict.amend();
            }}
          />
        )}
      </Card>
      <SourceCard inlet={rowsToPredict} others={Object.keys(controls)} aside={downloads}>
        {made && (
          <>
            <p class="hint" role="status">
              {t.predicted(made.answer.rows, made.answer.noted)}
            </p>
            <Trouble problem={saving.problem.value} />
            {made.answer.forecast && <ForecastChart of={made.answer.forecast} />}
            <Rows
              label={t.predictions}
              preview={made.answer.preview}
              answers={made.answer.answers}
            />
            <Notes notes={made.answer.notes} />
            {made.answer.report !== undefined && (
              <Fold title={t.scoreHere}>
                <Report html={made.answer.report} />
              </Fold>
            )}
          </>
        )}
      </SourceCard>
    </div>
  );
}
