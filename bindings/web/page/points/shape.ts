// A network's units and links by name, in the engine's order.

export interface Layer {
  /** What feeds it. Its units' biases come after these. */
  from: string[];
  units: string[];
  /** The place of its first weight among all. */
  first: number;
}

export function layersOf(sizes: number[]): Layer[] {
  let [from, first, hidden] = [["x1", "x2"], 0, 0];
  return sizes.slice(1).map((count, at) => {
    const isLast = at === sizes.length - 2;
    const units = isLast ? ["y"] : Array.from({ length: count }, () => `h${++hidden}`);
    const layer = { from, units, first };
    [from, first] = [units, first + count * (from.length + 1)];
    return layer;
  });
}

export const placeOf = ({ from, first }: Layer, unit: number, input: number) =>
  first + unit * (from.length + 1) + input;

export const weightCount = (sizes: number[]) =>
  layersOf(sizes).reduce((sum, { from, units }) => sum + units.length * (from.length + 1), 0);
