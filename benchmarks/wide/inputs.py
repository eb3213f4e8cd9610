"""Made-up tables. Their inputs are correlated and on unlike scales, as measurements are."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from command import SCRATCH


@dataclass(frozen=True)
class Table:
    rows: int
    columns: int
    classes: int = 0
    """With none, the target is a quantity."""
    categories: int = 0
    """Those of one more column."""

    def __str__(self) -> str:
        return f"{self.rows:,} × {self.columns:,}" + (
            f", {self.categories:,} categories" if self.categories else ""
        )

    def arrays(self) -> tuple[Any, Any]:
        draw = np.random.default_rng(self.rows + self.columns)
        x = draw.standard_normal((self.rows, self.columns))
        x += 0.5 * draw.standard_normal((self.rows, 1))
        nets = x @ draw.standard_normal((self.columns, max(self.classes, 2)))
        nets /= np.sqrt(self.columns)
        nets += 0.3 * np.sin(2 * nets[:, ::-1]) + 0.3 * draw.standard_normal(nets.shape)
        x = x * np.linspace(0.5, 3, self.columns) + np.linspace(1, -1, self.columns)
        return x, nets.argmax(axis=1) if self.classes else nets[:, 0]

    def file(self) -> Path:
        path = SCRATCH / f"{self.rows}-{self.columns}-{self.classes}-{self.categories}.csv"
        if not path.exists():
            import polars

            (x, y), draw = self.arrays(), np.random.default_rng(0)
            frame = polars.from_numpy(x.round(5), orient="row")
            if self.categories:
                codes = draw.integers(self.categories, size=self.rows)
                y += draw.standard_normal(self.categories)[codes]
                frame = frame.with_columns(site=polars.Series([f"s{code}" for code in codes]))
            frame.with_columns(y=y.round(5)).write_csv(path)
        return path


def patterns(count: int, cells: int) -> tuple[Any, Any]:
    """Patterns of ±1, and a cue for each with a tenth of its cells flipped."""
    draw = np.random.default_rng(count)
    stored = draw.choice([-1, 1], (count, cells))
    return stored, stored * draw.choice([-1, 1], stored.shape, p=[0.1, 0.9])


def parity(bits: int) -> str:
    return " xor ".join(f"x{bit}" for bit in range(bits))
