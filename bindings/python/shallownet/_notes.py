"""Notes, as warnings that point at the caller's line."""

import inspect
import warnings


class ShallownetWarning(UserWarning):
    """What was guessed, left out, not used or found odd.

    >>> warnings.filterwarnings("ignore", category=ShallownetWarning)
    """


def warn(*notes: str, category: type[Warning] = ShallownetWarning) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, category, stacklevel=level)
