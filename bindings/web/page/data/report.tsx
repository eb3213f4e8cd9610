import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";

import { Button, Card } from "../parts/controls";
import { download } from "../parts/download";
import { figure, percent } from "../parts/numbers";
import { Trouble } from "../parts/sentences";
import { language, words } from "../words";
import { type Fitted, step } from "./state";

/** A frame that cannot reach the page has to say how tall it is. */
const MEASURE = `<script>new ResizeObserver(() =>
  parent.postMessage(document.documentElement.offsetHeight, "*")).observe(document.body)</script>`;

/** Gives the report the page's own lettering. */
function lettering() {
  const rules = [...(document.styleSheets[0]?.cssRules ?? [])];
  const face = rules.find((rule) => rule instanceof CSSFontFaceRule)?.cssText ?? "";
  return `<style>${face} body { font-family: ${getComputedStyle(document.body).fontFamily} }</style>`;
}

export function Report({ html }: { html: string }) {
  const [frame, height] = [useRef<HTMLIFrameElement>(null), useSignal(600)];
  useEffect(() => {
    const hear = ({ source, data }: MessageEvent) => {
      if (source === frame.current?.contentWindow && Number(data) > 0) height.value = Number(data);
    };
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);
  const page = useMemo(
    () => html.replace("img-src data:", "$&; font-src data:") + lettering() + MEASURE,
    [html],
  );
  return (
    <iframe
      ref={frame}
      class="report"
      title={words().data.step.report}
      sandbox="allow-scripts"
      srcdoc={page}
      style={{ height: `${height.value + 1}px` }}
    />
  );
}

export function ReportStep({ fitted: { run, about, stem } }: { fitted: Fitted }) {
  const t = words().data;
  const { accuracy, rmse } = about.unseen ?? {};
  const score =
    (accuracy === undefined ? undefined : t.unseenAccuracy(percent(accuracy))) ??
    (rmse === undefined ? "" : t.unseenError(figure(rmse, 3)));
  if (!run) {
    return (
      <Card title={t.savedModel} class="narrow">
        <p lang="en">{about.description}</p>
        <p>
          {t.shape(about.inputs.length, about.targets.join(", "), about.parameters)} {score}
        </p>
        <p class="hint">{t.noReport}</p>
        <p>
          <Button onClick={() => (step.value = "predict")}>{t.step.predict}</Button>
        </p>
      </Card>
    );
  }
  const [html, isForeign] = [run.report.result.value, language.value !== "en"];
  return (
    <div class="stack">
      <div class="row spread">
        <p class={run.interrupted ? "notice" : "hint"} role="status">
          {run.interrupted ? t.keptBest : isForeign && score ? score : t.trained}{" "}
          {run.report.busy.value ? t.drawing : isForeign && t.inEnglish}
        </p>
        <Button
          icon="download"
          disabled={!html}
          onClick={() => download(`${stem}.report.html`, html ?? "")}
        >
          {t.downloadReport}
        </Button>
      </div>
      <Trouble problem={run.report.problem.value} />
      {html && <Report html={html} />}
    </div>
  );
}
