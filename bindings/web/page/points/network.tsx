// The weights, to be read, typed and cut, and each unit's map of the plane.
import { type Pair, useWidth } from "../parts/chart";
import { Button, NumberText, Scroller } from "../parts/controls";
import { Heat } from "../parts/heat";
import { clamp, figure } from "../parts/numbers";
import { words } from "../words";
import * as lesson from "./lesson";
import { type Layer, layersOf, placeOf } from "./shape";

/** The name of the link at `input`, which after the last input is the bias. */
function linkName({ from, units }: Layer, unit: number, input: number) {
  const [source, target = ""] = [from[input], units[unit]];
  return source ? words().points.link(source, target) : words().points.biasOf(target);
}

const toggle = (at: number) =>
  lesson.setWeight(at, lesson.course.peek().weights?.[at] === null ? 0 : null);

function Weight({ at, name }: { at: number; name: string }) {
  const t = words().points;
  const weight = lesson.course.value.weights?.[at];
  // Until the engine has chosen the others, there is nothing to put a typed one among.
  const disabled = weight === undefined;
  return (
    <span class="weight">
      {weight === null ? (
        <span class="is-cut">{t.isCut}</span>
      ) : (
        <NumberText
          aria-label={name}
          disabled={disabled}
          value={weight ?? 0}
          onChange={(own) => lesson.setWeight(at, own)}
        />
      )}
      <Button
        quiet
        icon="cut"
        disabled={disabled}
        label={t.cut(name)}
        pressed={weight === null}
        onClick={() => toggle(at)}
      />
    </span>
  );
}

export function SingleWeights() {
  return (
    <div class="single-weights">
      {["w1", "w2", "b"].map((name, at) => (
        <div key={name}>
          <span aria-hidden="true">{name}</span>
          <Weight at={at} name={name} />
        </div>
      ))}
    </div>
  );
}

export function WeightTables() {
  const t = words().points;
  return (
    <>
      {layersOf(lesson.sizes.value).map((layer) => (
        <Scroller key={layer.first} label={t.weightsInto(layer.units.join(", "))}>
          <table class="weights">
            <thead>
              <tr>
                <td />
                {[...layer.from, t.bias].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {layer.units.map((name, unit) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  {[...layer.from, ""].map((from, input) => (
                    <td key={from}>
                      <Weight
                        at={placeOf(layer, unit, input)}
                        name={linkName(layer, unit, input)}
                      />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      ))}
    </>
  );
}

export function Diagram() {
  const t = words().points;
  const [ref, width] = useWidth();
  const turn = lesson.latest.value;
  // Until the engine has answered for a new shape, the old one is drawn whole.
  const sizes = [2, ...(turn?.units ?? [])];
  const layers = layersOf(sizes);
  const most = Math.max(...sizes);
  const side = clamp(
    Math.floor(300 / most) - 8,
    34,
    Math.min(64, width / (2 * sizes.length - 1) + 8),
  );
  const height = most * (side + 8);
  const centre = (column: number, unit: number): Pair => [
    column === 0 ? 14 : 14 + (column * (width - 14 - side / 2)) / layers.length,
    height / 2 + (unit - ((sizes[column] ?? 1) - 1) / 2) * (side + 8),
  ];
  const boldness = (turn?.weights.length ?? 0) > 50 ? 0.5 : 1;
  const links = layers.flatMap((layer, column) =>
    layer.units.flatMap((_, unit) =>
      layer.from.map((_, input) => {
        const at = placeOf(layer, unit, input);
        const [[x0, y0], [x1, y1]] = [centre(column, input), centre(column + 1, unit)];
        const [left, right] = [x0 + (column ? side / 2 : 14), x1 - side / 2];
        const d = `M${left} ${y0}C${(left + right) / 2} ${y0} ${(left + right) / 2} ${y1} ${right} ${y1}`;
        const weight = turn?.weights[at] ?? null;
        return (
          <g
            key={at}
            class={`link ${weight === null ? "cut" : weight < 0 ? "class-0" : "class-1"}`}
            onClick={() => toggle(at)}
          >
            <title>{`${linkName(layer, unit, input)}: ${weight === null ? t.isCut : figure(weight)}`}</title>
            <path class="reach" d={d} />
            <path
              d={d}
              stroke-width={
                boldness * Math.min(4.5, 0.5 + 1.3 * Math.sqrt(Math.abs(weight ?? 0.2)))
              }
            />
          </g>
        );
      }),
    ),
  );
  const units = layers.flatMap((layer, column) =>
    layer.units.map((name, unit) => ({ name, place: centre(column + 1, unit) })),
  );
  const { activation } = lesson.learner.value;
  return (
    <>
      <div class="diagram" ref={ref} style={{ height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {links}
          {["x1", "x2"].map((name, input) => (
            <g key={name} class="input" transform={`translate(${centre(0, input).join(" ")})`}>
              <circle r="13" />
              <text dy="0.35em" text-anchor="middle">
                {name}
              </text>
            </g>
          ))}
        </svg>
        {units.map(({ name, place: [x, y] }, at) => {
          const isShare = name === "y" || activation === "logistic";
          const reach = isShare ? 0.5 : activation === "tanh" ? 1 : undefined;
          const box = { left: `${x - side / 2}px`, top: `${y - side / 2}px`, width: `${side}px` };
          return (
            <div key={name} class="unit" style={box}>
              <Heat
                values={turn?.maps[at] ?? []}
                width={lesson.GRID}
                middle={isShare ? 0.5 : 0}
                reach={reach}
                depth={0.75}
                label={t.mapOf(name)}
              />
              <span>{name}</span>
            </div>
          );
        })}
      </div>
      <p class="hint">{t.diagramHint}</p>
    </>
  );
}
