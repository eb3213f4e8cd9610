// Pictures of a few pixels, to look at or to draw on.
import { useSignal } from "@preact/signals";
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";

import type { Pixels } from "../engine/protocol";
import { words } from "../words";
import { WIDTH } from "./lesson";

const classOf = (pixel: number | null) => (pixel === null ? "unknown" : pixel ? "ink" : "");

/** `lit` is a pixel that has just changed. */
export function Picture({ pixels, label, lit }: { pixels: Pixels; label?: string; lit?: number }) {
  return (
    <span class="pixels" {...(label && { role: "img", "aria-label": label })}>
      {pixels.map((pixel, at) => (
        <i key={at} class={`${classOf(pixel)} ${at === lit ? "lit" : ""}`} />
      ))}
    </span>
  );
}

const STRIDES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -WIDTH,
  ArrowDown: WIDTH,
};

export function Easel(props: {
  label: string;
  pixels: Pixels;
  onPaint: (at: number, ink: number) => void;
}) {
  const [cursor, ink] = [useSignal(0), useRef<number | null>(null)];
  const paint = ({
    clientX,
    clientY,
    currentTarget,
    type,
  }: TargetedPointerEvent<HTMLDivElement>) => {
    const cell = document.elementFromPoint(clientX, clientY);
    const at = [...currentTarget.children].findIndex((own) => own === cell);
    if (at < 0) return;
    // A stroke goes on as it began, drawing or rubbing out.
    if (type === "pointerdown") ink.current = props.pixels[at] ? 0 : 1;
    if (ink.current !== null && props.pixels[at] !== ink.current) props.onPaint(at, ink.current);
  };
  const move = (event: TargetedKeyboardEvent<HTMLDivElement>) => {
    const stride = STRIDES[event.key];
    if (stride === undefined) return;
    event.preventDefault();
    (event.currentTarget.children[cursor.peek() + stride] as HTMLElement | undefined)?.focus();
  };
  const lift = () => (ink.current = null);
  return (
    <div
      class="pixels easel"
      role="group"
      aria-label={props.label}
      onPointerDown={paint}
      onPointerMove={paint}
      onPointerUp={lift}
      onPointerLeave={lift}
      onKeyDown={move}
    >
      {props.pixels.map((pixel, at) => (
        <button
          key={at}
          class={classOf(pixel)}
          tabIndex={at === cursor.value ? 0 : -1}
          aria-label={words().letters.pixel(Math.floor(at / WIDTH) + 1, (at % WIDTH) + 1)}
          aria-pressed={pixel === null ? "mixed" : pixel === 1}
          onFocus={() => (cursor.value = at)}
          // A pointer has painted already; a key's click counts no presses.
          onClick={({ detail }) => detail === 0 && props.onPaint(at, pixel ? 0 : 1)}
        />
      ))}
    </div>
  );
}
