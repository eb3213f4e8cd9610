"""The lessons, against arithmetic that is done here or on paper."""

import math
import re

import pytest
from playwright.sync_api import expect
from support import numbers

EXAMPLE_1 = [(-0.5, -0.5, 1), (-0.5, 0.5, 1), (0.3, -0.5, 0), (0, 1, 0)]


def perceptron_rule(points, weights, epochs):
    for epoch in range(1, epochs + 1):
        for row, (*x, target) in enumerate(points, 1):
            net = sum(w * own for w, own in zip(weights, [*x, 1], strict=True))
            error = target - (net >= 0)
            weights = [w + error * own for w, own in zip(weights, [*x, 1], strict=True)]
            yield [epoch, row, *x, net, int(net >= 0), error, *weights]


def logged(tab, count):
    rows = tab.role("group", "Every step").locator("tbody tr")
    expect(rows).to_have_count(count)
    return [numbers(own) for own in rows.all_inner_texts()]


def expect_progress(tab, words):
    expect(tab.role("status", "Progress")).to_contain_text(words)


def pixel_of(tab, x, y, middle=0.0, half=1.5):
    box = tab.role("group", "Click to place a point, or drag one").bounding_box()
    scale = box["width"] / 2 / half
    return box["x"] + (x - middle + half) * scale, box["y"] + (middle + half - y) * scale


def test_example_1_takes_the_books_steps(visit):
    tab = visit("#points")
    tab.press("Example 1", *["Step one row"] * 4)
    working = tab.role("region", "This step")
    expect(working).to_contain_text("(−0.8161)·0 + 0.3078·1 + (−0.168) = 0.1398")
    expect(working).to_contain_text("w ← [−0.8161, 0.3078] + 1·(−1)·[0, 1] = [−0.8161, −0.6922]")
    tab.press("Step one epoch")
    expect_progress(tab, "After epoch 2 All 4 right")
    expected = perceptron_rule(EXAMPLE_1, [-0.8161, 0.3078, -0.168], 2)
    assert logged(tab, 8) == [pytest.approx(own, abs=1e-9) for own in expected]
    for name, weight in {"w1": "-2.1161", "w2": "-0.1922", "b": "-0.168"}.items():
        expect(tab.control(name)).to_have_value(weight)

    # The line is where those weights put it, with their vector at right angles to it.
    line, arrow = (
        numbers(tab.page.locator(own).get_attribute("d"))
        for own in [".boundary:not(.old)", ".now .shaft"]
    )
    side = tab.page.locator(".plane").bounding_box()["width"]
    for across, down in [line[:2], line[2:]]:
        x, y = 3 * across / side - 1.5, 1.5 - 3 * down / side
        assert -2.1161 * x - 0.1922 * y - 0.168 == pytest.approx(0, abs=0.005)
    angle = math.atan2(arrow[1] - arrow[3], arrow[2] - arrow[0])
    assert angle == pytest.approx(math.atan2(-0.1922, -2.1161), abs=0.005)
    assert len(numbers(tab.role("img", "Error by epoch").locator(".curve").get_attribute("d"))) == 6

    tab.press("Back to the start", "Zero weights", "Step one epoch", "Step one epoch")
    assert logged(tab, 8) == [
        pytest.approx(own) for own in perceptron_rule(EXAMPLE_1, [0, 0, 0], 2)
    ]


@pytest.mark.parametrize(("rule", "epochs"), [("Perceptron", 64), ("Normalised perceptron", 4)])
def test_the_outlier_slows_only_the_plain_rule(visit, rule, epochs):
    tab = visit("#points")
    tab.press("Outlier")
    tab.set({"Rule": rule, "Pace": "Fast"})
    tab.press("Play")
    expect_progress(tab, f"After epoch {epochs} All 5 right")
    expect(tab.role("button", "Play")).to_be_visible()


def test_typed_weights_a_cut_link_and_a_rate_that_diverges(visit):
    tab = visit("#points")
    tab.press("AND")
    tab.role("radio", "ADALINE").check()
    tab.set({"w1": "0.5", "b": "0.25", "Rate": "0.2"})
    tab.press("Cut w2", "Step one row", "Step one row")
    # The targets are −1: b = 0.25 − 0.2 × 1.25 = 0, and then 0 − 0.2 × 1.
    assert [own[-3:] for own in logged(tab, 2)] == [[0.5, 0, 0], [0.5, 0, -0.2]]
    tab.set({"Rate": "30", "Pace": "Fast"})
    tab.press("Play")
    tab.expect_beside("Rate", "diverged")
    tab.set({"Rate": "0.2"})
    tab.press("Back to the start")
    expect(tab.control("b")).to_have_value("0.25")
    expect(tab.role("button", "Cut w2")).to_have_attribute("aria-pressed", "true")


def test_the_verdict_follows_the_points(visit):
    tab = visit("#points")
    verdict, mouse = tab.role("status", "Separability"), tab.page.mouse
    tab.press("OR")
    expect(verdict).to_contain_text(f"margin is {math.sqrt(2) / 4:.3}")
    tab.press("XOR")
    expect(verdict).to_contain_text("0.5 × point 1 + 0.5 × point 4 = 0.5 × point 2 + 0.5 × point 3")
    mouse.move(*pixel_of(tab, 1, 1, 0.5))
    mouse.down()
    mouse.move(*pixel_of(tab, -0.5, -0.5, 0.5), steps=5)
    expect(verdict).to_contain_text("A line can part the classes")
    mouse.up()

    tab.press("Example 1", "Clear")
    expect(verdict).to_contain_text("Place points of both classes")
    mouse.click(*pixel_of(tab, 1, 0))
    tab.role("radio", "○ Class 0").check()
    mouse.click(*pixel_of(tab, -0.5, 0))
    expect(verdict).to_contain_text("A line can part")
    assert numbers(verdict.inner_text())[0] == pytest.approx(0.75, abs=0.011)


@pytest.mark.parametrize(
    ("points", "count", "rule"),
    [
        ("XOR", 4, "Gradient descent"),
        ("Circles", 80, "Momentum"),
        ("Spirals", 100, "Levenberg–Marquardt"),
    ],
)
def test_layers_learn_what_no_line_parts(visit, points, count, rule):
    tab = visit("#points")
    tab.press(points)
    expect(tab.role("status", "Separability")).to_contain_text("No line")
    tab.role("radio", "Layers").check()
    tab.set({"Rule": rule, "Units in hidden layer 1": "8"})
    tab.press("Add a layer", "Play")
    expect_progress(tab, f"All {count} right")
    expect(tab.page.get_by_role("img", name="Map of h")).to_have_count(16)


def test_a_hidden_units_map_and_backpropagation_are_as_on_paper(visit):
    tab = visit("#points?points=1,2,1_0,0,0&model=mlp&hidden=1&activation=relu&rate=1")
    tab.set(
        {"x1 to h1": "1", "x2 to h1": "0.5", "bias of h1": "0", "h1 to y": "2", "bias of y": "-4"}
    )
    tab.press("Step one row")
    # h = 2 and y = σ(0) = ½, so δ is ½ at the output and 2 × ½ at h.
    links = tab.role("group", "Link").locator("tbody tr")
    expect(links).to_have_text(
        ["x1 → h11−12", "x2 → h10.5−22.5", "bias → h10−11", "h1 → y2−13", "bias → y−4−0.5−3.5"]
    )
    tab.press("Cut x2 to h1", "Cut bias of h1")
    # max(0, 2·x1) is white on the left, and deepens to the right alike in every row.
    tab.page.wait_for_function("""() => {
      const map = document.querySelector("[aria-label='Map of h1']").getContext("2d");
      const blue = (x, y) => (window.maps ??= new OffscreenCanvas(60, 60).getContext("2d", { willReadFrequently: true }),
        maps.drawImage(map.canvas, 0, 0), maps.getImageData(x, y, 1, 1).data[2]);
      return blue(20, 0) === 255 && blue(40, 0) === blue(40, 59) && blue(59, 0) < blue(40, 0) && blue(40, 0) < 255;
    }""")


def test_the_address_and_a_saved_page_hold_the_lesson(visit):
    tab = visit("#points")
    tab.press("XOR")
    tab.page.mouse.click(*pixel_of(tab, 1.5, 0.5, 0.5))
    tab.role("radio", "Layers").check()
    tab.set({"Units in hidden layer 1": "2", "Rate": "0.3", "Activation": "Logistic"})
    tab.press("Cut x1 to h2", "Step one epoch", "Step one row")
    expect_progress(tab, "Epoch 2, after row 1")
    tab.page.wait_for_url(re.compile("at=1,1"))
    tab.press("Copy link")
    assert tab.page.locator("input[readonly]").input_value() == tab.page.url
    others = [
        visit("#" + tab.page.url.partition("#")[2]),
        visit(file=tab.download("Save as a page")),
    ]
    for own in [tab, *others]:
        own.press("Step one row")
        expect_progress(own, "Epoch 2, after row 2")
    for own in others:
        for name in ["This step", "Weights", "The plane"]:
            assert own.role("region", name).inner_text() == tab.role("region", name).inner_text()


@pytest.mark.parametrize(
    "fragment",
    [
        "#points?start=1,2",
        "#points?model=mlp&hidden=900000",
        "#points?points=1,<b>,0",
        "#points?model=constructor",
        "#letters?letter=01",
    ],
)
def test_a_damaged_address_is_said_to_be_so(visit, fragment):
    expect(visit(fragment).alert).to_contain_text("damaged")


def draw(tab, easel, rows):
    cells = tab.role("group", easel).get_by_role("button")
    for at, mark in enumerate("".join(rows)):
        if mark == "#":
            cells.nth(at).click()


def inked(picture):
    return picture.evaluate(
        "own => [...own.children].map(cell => cell.matches('.ink') ? '#' : '.').join('')"
    )


def test_a_drawn_letter_is_spoilt_and_comes_back(visit):
    shape = ["#...#", "#...#", "#...#", "#...#", ".#.#.", ".#.#.", "..#.."]
    tab = visit("#letters")
    tab.press("New letter")
    draw(tab, "The letter’s pixels", shape)
    tab.set({"Its name": "<V>"})
    tab.press("Start from <V>")
    draw(tab, "The cue’s pixels", ["#.#..", ".....", "....#"])
    tab.press("Recall")
    expect(tab.role("status", "Recall")).to_have_text("It settled on <V> after 3 changes.")
    assert inked(tab.role("img", "The memory’s state")) == "".join(shape)
    tab.role("slider", "Changes").fill("0")
    assert inked(tab.role("img", "The memory’s state")).startswith("..#.#")
    tab.set({"Rule": "Hebb"})
    expect(tab.role("region", "3. Get it back")).to_contain_text("This rule cannot hold")

    tab.role("radio", "Train a network").check()
    tab.page.wait_for_url(re.compile("method=perceptron"))
    tab = visit("#" + tab.page.url.partition("#")[2])
    for network, letter in {"Perceptron": "<V>", "ADALINE": "T", "Layers": "J"}.items():
        tab.set({"Network": network})
        tab.press(f"Letter {letter}", f"Start from {letter}")
        expect(tab.role("status", "It reads the cue as").locator("b")).to_have_text(letter)
        expect(tab.role("region", "3. Get it back")).to_contain_text("every letter right")


def test_half_a_letter_is_completed(visit):
    tab = visit("#letters")
    tab.press("Letter T", "Start from T", "Hide the bottom", "Recall")
    expect(tab.role("status", "Recall")).to_contain_text("It settled on T")
    tab.press("Start from T", "Flip 4 pixels")
    whole, spoilt = (
        inked(tab.role("group", own)) for own in ["The letter’s pixels", "The cue’s pixels"]
    )
    assert sum(a != b for a, b in zip(whole, spoilt, strict=True)) == 4
