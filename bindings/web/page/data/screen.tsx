import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

import { screen } from "../address";
import { Select } from "../parts/controls";
import { figure, percent } from "../parts/numbers";
import { words } from "../words";
import { Explore } from "./explore";
import { Optimise } from "./optimise";
import { Predict, rowsToPredict } from "./predict";
import { ReportStep } from "./report";
import { Save } from "./save";
import { dropped, isModelFile, type Picked, pick, sourceOf, sourceOfText } from "./source";
import { type Fitted, model, models, openEither, returnTo, step, STEPS, table } from "./state";
import { TableStep } from "./table";

function takeFiles(picked: Picked[]) {
  screen.value = "data";
  if (step.peek() === "predict" && !isModelFile(picked)) {
    rowsToPredict.take(() => sourceOf(picked));
    return;
  }
  step.value = "table";
  void openEither(picked);
}

/** Takes what is dropped or pasted anywhere on the page. Says whether a file is held over it. */
function useArrivals() {
  const isOver = useSignal(false);
  useEffect(() => {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
    document.ondragover = (event) => {
      isOver.value = hasFiles(event);
      if (isOver.value) event.preventDefault();
    };
    document.ondragleave = (event) => (isOver.value &&= event.relatedTarget !== null);
    document.ondrop = (event) => {
      isOver.value = false;
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      dropped(event.dataTransfer).then(takeFiles, (error: unknown) => {
        table.take(() => {
          throw error;
        });
      });
    };
    document.onpaste = ({ target, clipboardData }) => {
      const isTyping = target instanceof Element && target.matches("input[type=text], textarea");
      const inlet = { table, predict: rowsToPredict }[step.peek() as string];
      if (isTyping || !inlet || !clipboardData || screen.peek() !== "data") return;
      // A spreadsheet offers a picture of its cells too.
      const text = clipboardData.getData("text/plain");
      if (text.includes("\n")) inlet.take(() => sourceOfText("pasted.csv", text));
      else if (clipboardData.files.length > 0) takeFiles(pick([...clipboardData.files]));
    };
  }, []);
  return isOver.value;
}

export function DataScreen() {
  const t = words().data;
  const isOver = useArrivals();
  const [fitted, steps] = [model.value, useRef<HTMLElement>(null)];
  useEffect(() => {
    // The button that led here is gone, and the keyboard must not be left nowhere.
    if (!document.activeElement?.closest(".models")) {
      steps.current?.querySelector<HTMLElement>("[aria-current=step]")?.focus();
    }
  }, [fitted, table.result.value?.source.files]);
  return (
    <div class={isOver ? "dropping" : ""} data-hint={t.dropNow}>
      {(fitted ?? table.result.value) && (
        <div class="steps-bar">
          <h1 class="unseen">{words().yourData}</h1>
          <nav class="steps" aria-label={t.steps} ref={steps}>
            {STEPS.map((own) => (
              <button
                key={own}
                aria-current={step.value === own && "step"}
                disabled={own !== "table" && !fitted}
                onClick={() => (step.value = own)}
              >
                {t.step[own]}
              </button>
            ))}
          </nav>
          {fitted && <Models current={fitted} />}
        </div>
      )}
      <div hidden={step.value !== "table"}>
        <TableStep />
      </div>
      {fitted && (
        <div key={fitted.number}>
          {Object.entries(MODEL_STEPS).map(([name, Step]) => (
            <div key={name} hidden={step.value !== name}>
              <Step fitted={fitted} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

const MODEL_STEPS = {
  report: ReportStep,
  explore: Explore,
  optimise: Optimise,
  predict: Predict,
  save: Save,
};

function Models({ current }: { current: Fitted }) {
  const t = words().data;
  const label = ({ number, stem, about: { unseen }, run }: Fitted) => {
    const { accuracy, rmse } = unseen ?? {};
    const score =
      (accuracy === undefined ? undefined : t.accuracy(percent(accuracy))) ??
      (rmse === undefined ? undefined : `RMSE ${figure(rmse, 3)}`);
    return [`${number}. ${stem}`, run?.interrupted ? t.stopped : score].filter(Boolean).join(" · ");
  };
  return (
    <label class="models">
      {t.model}
      <Select
        aria-label={t.shownModel}
        value={String(current.number)}
        options={models.value.map((own) => [String(own.number), label(own)])}
        onChange={(number) => {
          void returnTo(models.peek().find((own) => String(own.number) === number) ?? current);
        }}
      />
    </label>
  );
}
