import { useLayoutEffect, useRef } from "preact/hooks";

const [BLUE, RED] = [
  [0, 114, 178],
  [213, 94, 0],
];

/** Values row by row, from blue at −`reach` through white at `middle` to red. */
export function Heat(props: {
  values: ArrayLike<number>;
  width: number;
  middle?: number;
  reach?: number;
  /** How deep the colours go, from 0 to 1. */
  depth?: number;
  label?: string;
}) {
  const { values, width, middle = 0, depth = 0.85 } = props;
  const [canvas, height] = [useRef<HTMLCanvasElement>(null), values.length / width];
  useLayoutEffect(() => {
    const offsets = Array.from(values, (value) => value - middle);
    const reach = props.reach ?? offsets.reduce((most, own) => Math.max(most, Math.abs(own)), 0);
    const image = new ImageData(width, height);
    image.data.fill(255);
    offsets.forEach((offset, at) => {
      const share = depth * Math.min(1, Math.abs(offset) / (reach || 1));
      (offset < 0 ? BLUE : RED).forEach((end, channel) => {
        image.data[4 * at + channel] = 255 + share * (end - 255);
      });
    });
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  });
  const naming = props.label ? { role: "img" as const, "aria-label": props.label } : {};
  return <canvas class="heat" ref={canvas} width={width} height={height} {...naming} />;
}
