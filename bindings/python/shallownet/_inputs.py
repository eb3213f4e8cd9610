"""X, whatever it came as: an array, pictures, a list, a sparse matrix, a frame or a dict of columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._columns import Array, Column, Known, as_array, column
from ._notes import warn


def positions(count: int) -> list[str]:
    """What the engine calls columns that have no names."""
    return [str(place + 1) for place in range(count)]


def pixel_names(height: int, width: int) -> list[str]:
    """The names by which the engine knows columns to be a picture's pixels."""
    return [f"r{row + 1}c{place + 1}" for row in range(height) for place in range(width)]


def series_of(frame: Any) -> list[tuple[Any, Any]] | None:
    """Each name and column of a frame, an Arrow table or a dict. None for anything else."""
    if isinstance(frame, Mapping):
        return list(frame.items())
    if hasattr(frame, "get_columns"):
        return [(series.name, series) for series in frame.get_columns()]
    if hasattr(type(frame), "column_names") and hasattr(type(frame), "columns"):
        return list(zip(frame.column_names, frame.columns, strict=True))
    if hasattr(type(frame), "collect") or hasattr(type(frame), "to_delayed"):
        raise TypeError("this table is lazy; load it, or give its partitions to partial_fit")
    return list(frame.items()) if hasattr(frame, "columns") and hasattr(frame, "items") else None


@dataclass(frozen=True)
class Inputs:
    """X, checked for shape and not yet converted."""

    rows: int
    names: list[str]
    """The frame's own, or else positions from 1."""
    is_named: bool
    series: Sequence[Any]
    matrix: Array | None
    """Set if X is nothing but numbers without names."""
    size: tuple[int, int] | None = None
    """The height and width, if X is an array of pictures. Their pixels then have names."""

    @classmethod
    def of(cls, X: Any, *, keeps_truths: bool = False) -> "Inputs":
        """Pictures of True and False become 1 and 0, unless it `keeps_truths`."""
        pairs = series_of(X)
        if pairs is not None and pairs and all(isinstance(name, str) for name, _ in pairs):
            names, series = [str(name) for name, _ in pairs], [own for _, own in pairs]
            name, count = Counter(names).most_common(1)[0]
            if count > 1:
                raise ValueError(f"{count} columns are named {name!r}; rename all but one")
            _check_shape((len(series[0]), len(series)))
            return cls(len(series[0]), names, True, series, None)
        _check_one_size(X)
        array = as_array(X)
        if array.ndim == 3:
            rows, height, width = array.shape
            _check_shape((rows, height * width))
            pixels = np.ascontiguousarray(array.reshape(rows, -1).T)
            if pixels.dtype.kind == "b" and not keeps_truths:
                pixels = pixels.astype(np.uint8)
            return cls(rows, pixel_names(height, width), False, list(pixels), None, (height, width))
        _check_shape(array.shape)
        rows, names = len(array), positions(array.shape[1])
        if array.dtype.kind not in "biuf":
            return cls(rows, names, False, [own for _, own in pairs or enumerate(array.T)], None)
        precision = np.float32 if array.dtype == np.float32 else np.float64
        return cls(rows, names, False, list(array.T), np.require(array, precision, ["C", "A"]))

    def columns(self) -> list[Column]:
        series = self.series if self.matrix is None else list(self.matrix.T)
        return [column(name, own) for name, own in zip(self.names, series, strict=True)]


@dataclass(frozen=True)
class Expected:
    """The columns that a fitted model saw, and those of them that it takes."""

    names: list[str]
    is_named: bool
    taken: Mapping[str, Known]

    def convert(self, inputs: Inputs, estimator: str) -> Array | list[Column]:
        """What the model takes of `inputs`: by name if both have names, and else by position."""
        names = inputs.names
        if raster := self._raster_for(inputs):
            names = raster.get("columns", names)
        elif not (inputs.is_named and (self.is_named or self.taken.keys() <= set(names))):
            self._check_positions(inputs, estimator)
            names = self.names
            if inputs.matrix is not None and names == list(self.taken) and self.takes_numbers():
                return inputs.matrix
        # If a name is missing, the engine looks for one that is spelt alike.
        wanted = self.taken if self.taken.keys() <= set(names) else names
        series = dict(zip(names, inputs.series, strict=True))
        return [column(name, series[name], self.taken.get(name)) for name in wanted]

    def columns(self, inputs: Inputs, estimator: str) -> list[Column]:
        """As `convert`, but never a matrix."""
        converted = self.convert(inputs, estimator)
        if isinstance(converted, list):
            return converted
        return [column(name, own) for name, own in zip(self.names, converted.T, strict=True)]

    def takes_numbers(self) -> bool:
        """Whether numbers can go to the model as they are."""
        return all(
            known["kind"] == "number" and not known.get("gap_marks")
            for known in self.taken.values()
        )

    def _raster_for(self, inputs: Inputs) -> Known | None:
        """The pictures that were learnt, if X is pictures too."""
        raster: Known | None = next(iter(self.taken.values())).get("raster")
        if raster is None:
            return None
        size = raster["height"], raster["width"]
        # The engine is given only the columns that it takes, so it could not tell.
        beyond = {f"r{size[0] + 1}c1", f"r1c{size[1] + 1}"}.intersection(inputs.names)
        if inputs.size not in (None, size) or beyond:
            found = f"of shape {inputs.size}" if inputs.size else f"with a pixel {min(beyond)!r}"
            raise ValueError(f"X has pictures {found}, but those that were learnt are {size}")
        return raster if inputs.size else None

    def _check_positions(self, inputs: Inputs, estimator: str) -> None:
        if len(inputs.names) != len(self.names):
            raise ValueError(
                f"X has {len(inputs.names)} features, but {estimator} is expecting"
                f" {len(self.names)} features as input; give the columns that it was fitted on"
            )
        if inputs.is_named != self.is_named:
            has, had = ("has", "without") if inputs.is_named else ("does not have valid", "with")
            warn(
                f"X {has} feature names, but {estimator} was fitted {had} feature names,"
                " so its columns are taken in order"
            )


def _check_one_size(X: Any) -> None:
    """NumPy's own refusal of a list of unequal pictures does not say which is the odd one."""
    if isinstance(X, list | tuple) and X and getattr(X[0], "ndim", None) == 2:
        for place, picture in enumerate(X):
            if np.shape(picture) != X[0].shape:
                raise ValueError(
                    f"picture {place} has the shape {np.shape(picture)}, but picture 0 has"
                    f" {X[0].shape}; give all pictures one size"
                )


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise ValueError(
            "X must be a table of rows and columns, or grey pictures as (n, height, width), and has"
            f" the shape {shape}. Reshape your data with X.reshape(-1, 1) if it is one column, or"
            " X.reshape(1, -1) if it is one row"
        )
    for size, what in zip(shape, ("sample", "feature"), strict=True):
        if size == 0:
            raise ValueError(f"X has 0 {what}(s) (shape={shape}) while a minimum of 1 is required.")
