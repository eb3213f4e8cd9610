// The arithmetic of the last step, and the table of steps that one fills in by hand.
import { useEffect, useRef } from "preact/hooks";

import type { LayersWorking, Move, RuleWorking } from "../engine/protocol";
import { Card, Scroller } from "../parts/controls";
import { figure } from "../parts/numbers";
import { words } from "../words";
import * as lesson from "./lesson";

export function Working() {
  const t = words().points;
  const move = lesson.lastMove.value;
  if (!move) return <p class="hint">{lesson.isPlaying.value ? t.tooFast : t.takeStep}</p>;
  return (
    <>
      <p class="when">{t.when(move.epoch, move.row)}</p>
      {move.rule && <Rule rule={move.rule} isOfRow={move.row !== null} />}
      {move.layers && <Backpropagation working={move.layers} isOfRow={move.row !== null} />}
    </>
  );
}

const operand = (value: number) => (value < 0 ? `(${figure(value)})` : figure(value));

function Rule({ rule, isOfRow }: { rule: RuleWorking; isOfRow: boolean }) {
  const t = words().points;
  const products = rule.inputs.map((own, at) => `${operand(rule.before[at] ?? 0)}·${operand(own)}`);
  const sum = [...products, operand(rule.before.at(-1) ?? 0)].join(" + ");
  // The engine's lines have a few words of English among their numbers.
  const lines = t.glossary.reduce(
    (text, [word, own]) => text.replaceAll(word, own),
    rule.lines.join("\n"),
  );
  return (
    <>
      {isOfRow && (
        <p class="sums">
          {`w·x + b = ${sum}\n     = ${figure(rule.net, 5)}\n`}
          {t.outputAndTarget(
            figure(rule.output),
            figure(Number((rule.output + rule.error).toFixed(9))),
          )}
        </p>
      )}
      {lines
        .split("\n\n")
        .filter(Boolean)
        .map((part, at, all) => (
          <p key={at} class={at < all.length - 1 ? "sums formula" : "sums change"}>
            {part}
          </p>
        ))}
      {String(rule.before) === String(rule.after) && <p class="sums still">{t.noChange}</p>}
    </>
  );
}

function Numbers(props: {
  label: string;
  heads: string[];
  rows: (string | number | null)[][];
  isLit?: (row: number) => boolean;
}) {
  return (
    <Scroller label={props.label}>
      <table>
        <thead>
          <tr>
            {props.heads.map((head) => (
              <th key={head} class="number">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((cells, row) => (
            <tr key={row} class={props.isLit?.(row) ? "answer" : ""}>
              {cells.map((cell, at) => (
                <td key={at} class="number">
                  {typeof cell === "number" ? figure(cell, 6) : cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Backpropagation({
  working: { units, links },
  isOfRow,
}: {
  working: LayersWorking;
  isOfRow: boolean;
}) {
  const t = words().points;
  return (
    <>
      {units && (
        <>
          <Numbers
            label={t.unit}
            heads={[t.unit, t.net, t.output, t.error, "δ"]}
            rows={units.map((own) => [own.unit, own.net, own.output, own.error, own.delta])}
          />
          <p class="hint">{t.deltaHint}</p>
        </>
      )}
      <Numbers
        label={t.linkHead}
        heads={[t.linkHead, t.before, t.gradient, t.after]}
        rows={links.map((own) => [
          `${own.from === "bias" ? t.bias : own.from} → ${own.to}`,
          own.weight,
          own.gradient,
          own.new,
        ])}
      />
      <p class="hint">
        {isOfRow ? t.gradientOfRow : t.gradientOfAll}{" "}
        {lesson.learner.value.trainer === "gd" && t.descent}
      </p>
    </>
  );
}

function cellsOf({ epoch, row, rule }: Move) {
  const seen =
    rule && row !== null
      ? [row, ...rule.inputs, rule.net, rule.output, rule.error]
      : Array<null>(6).fill(null);
  return [epoch, ...seen, ...(rule?.after ?? [])];
}

export function Log() {
  const t = words().points;
  const [moves, box] = [lesson.moves.value, useRef<HTMLDivElement>(null)];
  useEffect(() => {
    box.current?.firstElementChild?.scrollTo({ top: 1e6 });
  }, [moves]);
  return (
    <Card title={t.log} class="log">
      {moves.length === 0 && <p class="hint">{t.logHint}</p>}
      <div ref={box} hidden={moves.length === 0}>
        <Numbers
          label={t.log}
          heads={[t.epoch, t.row, "x1", "x2", t.net, t.output, t.error, "w1", "w2", "b"]}
          rows={moves.map(cellsOf)}
          isLit={(row) => String(moves[row]?.rule?.before) !== String(moves[row]?.rule?.after)}
        />
      </div>
    </Card>
  );
}
