// All that can be taken away: files, and the lines that repeat the run.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { engine } from "../engine/engine";
import { controlFor } from "../engine/problem";
import type { Exported, ExportKind } from "../engine/protocol";
import { Task } from "../engine/task";
import { Button, Card, Field, Text } from "../parts/controls";
import { download } from "../parts/download";
import { figure } from "../parts/numbers";
import { Notes, Trouble } from "../parts/sentences";
import { words } from "../words";
import type { Fitted } from "./state";

export function Save({ fitted: { stem, file, run, about } }: { fitted: Fitted }) {
  const t = words().data;
  const task = useMemo(() => new Task<Exported>(), []);
  const [name, asked] = [useSignal("model"), useSignal<ExportKind | null>(null)];
  const make = (kind: ExportKind) => {
    asked.value = kind;
    task.run(async () => {
      const { value, files } = await engine.call("export", { kind, name: name.peek() });
      // MATLAB finds a function by its file's name.
      download(`${name.peek()}.${value.extension}`, files[0]);
      return value;
    });
  };
  const problem = task.problem.value;
  const isName = controlFor(problem, ["name"]) !== undefined;
  const report = run?.report.result.value;
  const source = run?.source.isUnsaved ? run.source : undefined;
  return (
    <div class="halves">
      <div class="stack">
        <Card title={t.keep}>
          <ul class="offers">
            <Offer {...t.offers.model} onClick={() => download(`${stem}.model.json`, file)} />
            {report && (
              <Offer {...t.offers.report} onClick={() => download(`${stem}.report.html`, report)} />
            )}
            {source && (
              <Offer
                {...t.offers.table}
                onClick={() => download(source.name, source.files[0]?.bytes)}
              />
            )}
          </ul>
        </Card>
        {run && (
          <Card title={t.repeat}>
            <Code label={t.command} text={run.command} />
            <Code label="Python" text={run.python} />
            <p class="hint">{run.interrupted ? t.repeatsWhole : t.repeatsNearly}</p>
          </Card>
        )}
      </div>
      <Card title={t.exports}>
        <Field label={words().settings.name} problem={isName ? problem : null}>
          {(ties) => <Text {...ties} value={name.value} onChange={(own) => (name.value = own)} />}
        </Field>
        <ul class="offers">
          {about.exports.map((kind) => (
            <Offer key={kind} {...t.offers[kind]} onClick={() => make(kind)}>
              {asked.value === kind &&
                !task.busy.value &&
                !isName &&
                (problem ? (
                  <Trouble problem={problem} />
                ) : (
                  task.result.value && <Remarks exported={task.result.value} />
                ))}
            </Offer>
          ))}
        </ul>
      </Card>
    </div>
  );
}

function Remarks({ exported: { notes, rounding } }: { exported: Exported }) {
  const worst = figure(Math.max(0, ...(rounding?.errors ?? [])), 2);
  return (
    <>
      {rounding && (
        <p class="notice">{words().data.rounding(worst, rounding.changed, rounding.rows)}</p>
      )}
      <Notes notes={notes.map((note) => [note])} />
    </>
  );
}

function Offer(props: {
  title: string;
  about: string;
  onClick: () => void;
  children?: ComponentChildren;
}) {
  return (
    <li>
      <span>
        <b>{props.title}</b>
        <span class="hint">{props.about}</span>
      </span>
      <Button icon="download" label={words().data.download(props.title)} onClick={props.onClick} />
      {props.children}
    </li>
  );
}

function Code({ label, text }: { label: string; text: string }) {
  const t = words().data;
  const isCopied = useSignal(false);
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      isCopied.value = true;
      setTimeout(() => (isCopied.value = false), 1500);
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  };
  return (
    <figure class="code" aria-label={label}>
      <figcaption>
        {label}
        <Button
          quiet
          icon={isCopied.value ? "check" : "copy"}
          label={t.copy(label)}
          onClick={() => void copy()}
        />
      </figcaption>
      <pre>
        <code ref={code}>{text}</code>
      </pre>
    </figure>
  );
}
