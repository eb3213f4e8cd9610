"""Write the generated tables of this folder. The seeds are fixed, so the files do not change."""

import csv
import math
import random
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

Row = Sequence[object]

GATES = {"and": (0, 0, 0, 1), "or": (0, 1, 1, 1), "nand": (1, 1, 1, 0), "xor": (0, 1, 1, 0)}

LETTERS = "ACEHJLPTXZ"
GLYPHS = """
.###. .#### ##### #...# ..### #.... ####. ##### #...# #####
#...# #.... #.... #...# ...#. #.... #...# ..#.. #...# ....#
#...# #.... #.... #...# ...#. #.... #...# ..#.. .#.#. ...#.
##### #.... ####. ##### ...#. #.... ####. ..#.. ..#.. ..#..
#...# #.... #.... #...# ...#. #.... #.... ..#.. .#.#. .#...
#...# #.... #.... #...# #..#. #.... #.... ..#.. #...# #....
#...# .#### ##### #...# .##.. ##### #.... ..#.. #...# #####
"""
PIXELS = [f"r{row}c{column}" for row in range(1, 8) for column in range(1, 6)]


def write(name: str, header: Row, rows: Iterable[Row]) -> None:
    with (Path(__file__).parent / f"{name}.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def draw(name: str, pictures: Iterable[Row]) -> None:
    """Writes each row's pixels as text art, under its last cell if that is not empty."""
    blocks = []
    for *pixels, label in pictures:
        marks = "".join({"0": ".", "1": "#", "": "?"}[str(pixel)] for pixel in pixels)
        lines = [marks[start : start + 5] for start in range(0, len(marks), 5)]
        blocks.append("".join(f"{line}\n" for line in [label, *lines] if line))
    (Path(__file__).parent / f"{name}.txt").write_text("\n".join(blocks), newline="\n")


def tastes() -> None:
    looks = [
        "yellow",
        "red",
        "green",
        "oval",
        "long",
        "small",
        "thick_peel",
        "stone",
        "pips",
        "juicy",
    ]
    fruits = {
        "lemon": ("yellow oval thick_peel pips juicy", "sour"),
        "banana": ("yellow long thick_peel", "sweet"),
        "cherry": ("red small stone juicy", "sweet"),
        "olive": ("green oval small stone", "bitter"),
    }
    rows = [
        [name, *(int(look in has.split()) for look in looks), taste]
        for name, (has, taste) in fruits.items()
    ]
    write("tastes", ["fruit", *looks, "taste"], rows)
    seen = [[*row[1:6], *[""] * 5] for row in rows if row[0] != "cherry"]
    write("glimpses", looks, seen)


def small_tables() -> None:
    for gate, outputs in GATES.items():
        rows = zip(product((0, 1), repeat=2), outputs, strict=True)
        write(gate, ["a", "b", "y"], [(*inputs, output) for inputs, output in rows])
    common = [(-0.5, -0.5, 1), (-0.5, 0.5, 1), (0.3, -0.5, 0)]
    write("example-1", ["x1", "x2", "y"], [*common, (0, 1, 0)])
    write("outlier", ["x1", "x2", "y"], [*common, (-0.1, 1, 0), (-80, 100, 1)])


def fruit(dice: random.Random) -> Row:
    """The best fruit is of middling size, so no plane parts it from the rest."""
    size = dice.uniform(52, 98)
    density = dice.gauss(0.82, 0.04)
    shape = dice.choice(["round", "round", "oval", "uneven"])
    colour = dice.choice(["red", "red", "yellow", "green"])
    weight = density * math.pi / 6 * (size / 10) ** 3 * dice.gauss(1, 0.02)
    flaws = ((size - 75) / 13) ** 2 + (0.82 - density) * 8 + dice.gauss(0, 0.1)
    flaws += {"round": 0, "oval": 0.3, "uneven": 1}[shape]
    flaws += {"red": 0, "yellow": 0.2, "green": 0.8}[colour]
    grade = "premium" if flaws < 0.9 else "standard" if flaws < 2.1 else "juice"
    return round(weight), round(size, 1), round(density, 3), shape, colour, grade


def letters(dice: random.Random) -> None:
    lines = [line.split() for line in GLYPHS.strip().splitlines()]
    glyphs = {
        letter: [int(mark == "#") for line in lines for mark in line[place]]
        for place, letter in enumerate(LETTERS)
    }

    def noisy(letter: str, flips: int) -> Row:
        flipped = dice.sample(range(len(PIXELS)), flips)
        return [*(on ^ (pixel in flipped) for pixel, on in enumerate(glyphs[letter])), letter]

    header = [*PIXELS, "letter"]
    write("letters", header, [noisy(letter, 0) for letter in LETTERS])
    write("letters-noisy", header, [noisy(letter, 4) for letter in LETTERS * 30])
    top_of_t = [*glyphs["T"][:20], *[""] * 15, "T"]
    write("letter-cues", header, [noisy("A", 4), top_of_t])
    draw("letters", [noisy(letter, 0) for letter in LETTERS])
    draw("smudged", [[*cue[:-1], ""] for cue in (noisy("E", 5), top_of_t)])


def noise_cancelling(dice: random.Random) -> Iterable[Row]:
    """A microphone hears a tone, and an engine's noise through a three-tap echo."""
    heard = [0.0, 0.0, 0.0]
    for step in range(1000):
        heard = [round(dice.uniform(-1, 1), 4), *heard[:2]]
        echo = 0.8 * heard[0] - 0.5 * heard[1] + 0.3 * heard[2]
        yield heard[0], round(0.2 * math.sin(2 * math.pi * step / 25) + echo, 4)


def circles(dice: random.Random) -> Iterable[Row]:
    """A disc within a ring."""
    for point in range(80):
        radius = dice.uniform(0.68, 0.95) if point % 2 else 0.42 * math.sqrt(dice.random())
        angle = dice.uniform(0, 2 * math.pi)
        yield round(radius * math.cos(angle), 2), round(radius * math.sin(angle), 2), 1 - point % 2


def spirals() -> Iterable[Row]:
    """Two arms of a turn and a quarter. Their points are mixed, as rules go row by row."""
    for point in range(100):
        along, arm = point // 2 * 19 % 50 / 49, point % 2
        radius, angle = 0.12 + 0.83 * along, math.pi * (2.5 * along + arm)
        yield round(radius * math.cos(angle), 2), round(radius * math.sin(angle), 2), arm


def reactor(dice: random.Random) -> Row:
    """A product forms and then decays, both faster in the heat, so the best lies in between."""
    heat, minutes = dice.randint(60, 140), dice.randint(10, 120)
    dose, solvent = round(dice.uniform(0.5, 4), 1), dice.choice(["ethanol", "toluene", "water"])
    speed = {"ethanol": 1, "toluene": 1.4, "water": 0.6}[solvent]
    forms = 0.06 * speed * dose / (dose + 1) * math.exp((heat - 100) / 35)
    decays = 0.004 * (1 + dose * dose / 8) * math.exp((heat - 100) / 16)
    share = forms / (forms - decays) * (math.exp(-decays * minutes) - math.exp(-forms * minutes))
    return heat, minutes, dose, solvent, round(max(0, 100 * share + dice.gauss(0, 1.5)), 1)


def tank(dice: random.Random) -> Iterable[Row]:
    """A pump fills a tank, which drains as the root of its level."""
    level, pump = 25.0, 5.0
    for step in range(400):
        if step % 12 == 0:
            pump = round(dice.uniform(2, 9), 1)
        yield 5 * step, pump, round(level + dice.gauss(0, 0.2), 2)
        level += 0.9 * (pump - math.sqrt(level))


def main() -> None:
    small_tables()
    tastes()
    dice = random.Random(1)
    header = ["weight", "size", "density", "shape", "colour", "grade"]
    write("fruit", header, [fruit(dice) for _ in range(400)])
    letters(random.Random(2))
    write("noise", ["engine", "microphone"], noise_cancelling(random.Random(3)))
    write("circles", ["x1", "x2", "y"], circles(random.Random(4)))
    write("spirals", ["x1", "x2", "y"], spirals())
    dice = random.Random(5)
    header = ["temperature", "minutes", "catalyst", "solvent", "yield"]
    write("reactor", header, [reactor(dice) for _ in range(200)])
    write("tank", ["seconds", "pump", "level"], tank(random.Random(6)))


if __name__ == "__main__":
    main()
