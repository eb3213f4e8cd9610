// A series' last measurements, and its forecast after them.
import { extent, ticks } from "d3-array";

import type { Forecast } from "../engine/protocol";
import { Chart, type Pair, pathOf } from "../parts/chart";
import { words } from "../words";

export function ForecastChart({ of: { measured, predicted, ends } }: { of: Forecast }) {
  const past = measured.flatMap((y, row): Pair[] =>
    y === null ? [] : [[row + 1 - measured.length, y]],
  );
  const ahead = predicted.map((y, row): Pair => [row + 1, y]);
  const edge = (side: 0 | 1) => ends.map((own, row): Pair => [row + 1, own[side]]);
  const band = [...past.slice(-1), ...edge(0), ...edge(1).reverse()];
  const [low = 0, high = 0] = extent([...past, ...ahead, ...band], ([, y]) => y);
  const rows: Pair = [1 - measured.length, predicted.length];
  const label = words().data.forecast;
  return (
    <figure class="forecast">
      <Chart
        label={label}
        height={220}
        x={{ ends: rows, ticks: ticks(...rows, 6).filter(Number.isInteger) }}
        y={{ ends: [low, high] }}
      >
        {(at) => {
          const line = (points: Pair[]) => pathOf(points.map((point) => at(...point)));
          return (
            <>
              <path class="band" d={line(band)} />
              <path class="curve measured" d={line(past)} />
              <path class="curve" d={line([...past.slice(-1), ...ahead])} />
            </>
          );
        }}
      </Chart>
      <figcaption class="hint">{label}</figcaption>
    </figure>
  );
}
