"""Opens the command's reports in headless Chromium. Run `cargo build` first."""

import math
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[4]
COMMAND = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "shallownet"
AND = ["train", "and.csv", "--trainer", "perceptron", "--no-shuffle"]

NAMES = ["<img src=x onerror=alert(1)>", "$x$ & 温度 שלום", "</script><!--'"]
CLASSES = ["</svg><b>&amp;", "]]>{title}\\n"]
LONG = [
    "Blast furnace slag (kg in a cubic metre of mixture)",
    "superplasticiser_as_a_share_of_the_binder_by_mass",
    "粗骨料在每立方米混凝土拌合物中的质量与含水率",
    "Compressive strength of the concrete after 28 days (MPa)",
]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    rows = [f"{i % 7},{i % 5},{CLASSES[i % 7 + i % 5 > 5]}" for i in range(35)]
    (tmp_path / "<i>.csv").write_text("\n".join([",".join(NAMES), *rows]), encoding="utf-8")
    rows = [f"{i % 7},{i % 5},{i % 3},{i % 7 + i % 5 * (i % 3) / 2}" for i in range(105)]
    (tmp_path / "long.csv").write_text("\n".join([",".join(LONG), *rows]), encoding="utf-8")
    return tmp_path


@pytest.fixture
def report(browser, folder):
    """Runs the command and opens its page, which must log nothing and fetch nothing."""
    page, events = browser.new_page(), []
    for kind in ["console", "pageerror", "dialog", "request"]:
        page.on(kind, lambda event, kind=kind: events.append((kind, getattr(event, "url", event))))
    file = folder / "report.html"

    def run(*arguments):
        subprocess.run([COMMAND, *arguments, "--report", file.name], cwd=folder, check=True)
        page.goto(file.as_uri())
        return page

    yield run
    page.close()
    assert set(events) == {("request", file.as_uri())}


def boundary(page):
    return page.locator("#decision .moment[display=inline] > path[stroke-width='2']")


def test_the_slider_moves_the_line(report):
    page = report(*AND)
    slider, label = page.get_by_role("slider"), page.locator("output")
    expect(label).to_contain_text("0 of 4 rows wrong")
    lines = {boundary(page).get_attribute("d")}
    for step, weights in [(2, "w = [1, 1] b = 0"), (5, "w = [2, 1] b = \N{MINUS SIGN}1")]:
        slider.fill(str(step))
        expect(label).to_contain_text(weights)
        lines.add(boundary(page).get_attribute("d"))
    assert len(lines) == 3


def test_the_line_is_where_the_weights_put_it(report):
    page = report(*AND)
    page.get_by_role("slider").fill("5")
    fires = page.evaluate("""() => {
        const rings = [...document.querySelectorAll("#decision g[stroke='#0072b2'] circle")];
        const [origin, up, right] = rings.map((o) => [o.cx.baseVal.value, o.cy.baseVal.value]);
        const region = document.querySelector(".moment[display=inline] > [fill='#d55e00']");
        const at = (a, b) => new DOMPoint(
            origin[0] + a * (right[0] - origin[0]), origin[1] + b * (up[1] - origin[1]));
        return [[0.49, 0], [0.51, 0], [0, 0.99], [0, 1.01]]
            .map(([a, b]) => region.isPointInFill(at(a, b)));
    }""")
    # 2a + b = 1 crosses the axes at a = 0.5 and at b = 1.
    assert fires == [False, True, False, True]


def centres(marks):
    boxes = [mark.bounding_box() for mark in marks.all()]
    return [complex(own["x"] + own["width"] / 2, -own["y"] - own["height"] / 2) for own in boxes]


def test_the_arrow_is_the_weight_vector_on_equal_scales(report):
    page = report(*AND)
    page.get_by_role("slider").fill("5")
    expect(page.locator("output")).to_contain_text("w ← [1, 0] + 1·1·[1, 1] = [2, 1]")
    origin, up, right = centres(page.locator("#decision g[stroke='#0072b2'] circle"))[:3]
    assert up - origin == pytest.approx(1j * (right - origin), abs=0.5)
    angles = []
    for shaft in page.locator(".moment[display=inline] .arrow path[fill=none]").all():
        x0, y0, x1, y1 = map(float, shaft.get_attribute("d")[1:].split())
        angles.append(math.atan2(y0 - y1, x1 - x0))
    # The old weights, their change, and the new.
    assert angles == pytest.approx([0, math.atan2(1, 1), math.atan2(1, 2)], abs=0.01)


@pytest.mark.parametrize("command", ["train --trainer perceptron --scale none", "separable"])
def test_an_inset_parts_the_rows_that_an_outlier_presses_together(report, command):
    page = report(*command.split(), "outlier.csv")
    first, second = centres(page.locator("svg svg g[stroke='#0072b2'] circle"))
    # From (0.3, -0.5) to (-0.1, 1).
    assert abs(second - first) > 60
    assert (second - first).imag / (second - first).real == pytest.approx(1.5 / -0.4, rel=0.02)
    assert report(*command.split(), "example-1.csv").locator("svg svg").count() == 0


@pytest.mark.parametrize(
    ("expression", "outputs"), [("a&b", "0001"), ("a nor b", "1000"), ("a^b", "0110")]
)
def test_logic_leaves_room_around_each_row(report, expression, outputs):
    page = report("logic", expression)
    around = page.evaluate("""() => {
        const ticks = (text) => [...document.querySelectorAll("#decision text")]
            .filter((own) => own.textContent === text).slice(-2);
        const [[y0, x0], [y1, x1]] = [ticks("0"), ticks("1")];
        const [left, right] = [x0, x1].map((own) => own.x.baseVal[0].value);
        const [low, high] = [y0, y1].map((own) => own.y.baseVal[0].value - 5);
        const region = document.querySelector("#decision .stage > [fill='#d55e00']");
        const fires = (a, b) => region.isPointInFill(
            new DOMPoint(left + a * (right - left), low + b * (high - low)));
        return [[0, 0], [0, 1], [1, 0], [1, 1]].map(([a, b]) =>
            [-0.2, 0.2].flatMap((da) => [-0.2, 0.2].map((db) => fires(a + da, b + db))));
    }""")
    assert around == [[output == "1"] * 4 for output in outputs]


def test_the_truth_table_has_the_hidden_units(report):
    rows = report("logic", "a^b").locator("table").last.locator("tr").all_inner_texts()
    # One unit is OR and the other AND.
    assert ["".join(row.split()) for row in rows] == [
        "abh1h2output",
        "00000",
        "01101",
        "10101",
        "11110",
    ]


def test_long_names_wrap(report):
    page = report("train", "long.csv", "--hidden", "3", "--epochs", "10")
    for figure in ["importance", "network"]:
        assert set(LONG[:3]) <= set(page.locator(f"#{figure} text").all_text_contents())
    assert LONG[3] in page.locator("#response text").all_text_contents()
    assert not any("…" in text for text in page.locator("svg text").all_text_contents())


def test_play_runs_from_the_start_to_the_end(report):
    page = report(*AND)
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button")).to_have_text("Pause")
    expect(page.locator("output")).not_to_contain_text("finished")
    page.clock.run_for(11_000)
    expect(page.locator("output")).to_contain_text("The finished model")
    expect(page.get_by_role("button")).to_have_text("Play")


def test_the_default_model_replays(report):
    page = report("train", "xor.csv", "--effort", "quick")
    regions = page.locator("#decision .moment[display=inline]")
    finished = regions.inner_html()
    page.get_by_role("slider").fill("0")
    assert regions.inner_html() != finished


@pytest.mark.parametrize("command", ["train", "evaluate", "separable"])
def test_names_appear_as_typed(report, command):
    page = report("train", "<i>.csv", "--hidden", "2", "--out", "m.json")
    if command != "train":
        page = report(command, *(["m.json"] if command == "evaluate" else []), "<i>.csv")
    lettering = page.locator("svg text").all_text_contents()
    assert all(any(name in text for text in lettering) for name in NAMES + CLASSES)
    assert set(NAMES) <= set(page.locator("td").all_inner_texts())
    assert "<i>.csv" in page.title()
    assert page.locator("img, i, svg b").count() == 0
    assert page.locator("script").count() == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "train penguins.csv --target species --hidden 4 --epochs 20",
        "train penguins.csv --target body_mass_g --model adaline",
        "train letters.csv --model perceptron",
        "train noise.csv --trainer lms --epochs 3",
        "train noise.csv --delays 4",
        "separable xor.csv",
        "separable penguins.csv --target species --positive Gentoo",
        "logic a^b",
        "train outlier.csv --trainer normalized --scale none",
        "train long.csv --hidden 12 --epochs 10",
        "train or-signs.csv --trainer perceptron --init 0.2,-0.3,0.1",
        "train letters.txt --model adaline",
        "memory store letters.txt",
    ],
)
def test_no_lettering_is_cut_off_and_a_phone_can_read_it(report, arguments):
    page = report(*arguments.split())
    assert page.locator("figure svg").count() > 0
    cut = page.evaluate("""() => [...document.querySelectorAll("svg text")].filter((text) => {
        if (text.closest("[display=none]")) return false;
        const [own, all] = [text, text.closest("svg")].map((e) => e.getBoundingClientRect());
        return Math.max(all.left - own.left, own.right - all.right, own.bottom - all.bottom) > 2;
    }).map((text) => text.textContent)""")
    assert cut == []
    for width in [900, 390]:
        page.set_viewport_size({"width": width, "height": 700})
        small = page.evaluate("""() => [...document.querySelectorAll("body *")].filter((own) => {
            const hasText = [...own.childNodes].some((node) => node.data?.trim());
            const { a, b } = own.getScreenCTM?.() ?? { a: 1, b: 0 };
            const pixels = parseFloat(getComputedStyle(own).fontSize) * Math.hypot(a, b);
            return hasText && own.getClientRects().length > 0 && pixels < 10.99;
        }).map((own) => own.textContent)""")
        assert small == []
    scrolling = page.evaluate("""() => [...document.querySelectorAll(".sheet")]
        .filter((own) => own.scrollWidth > own.clientWidth).map((own) => own.parentElement.id)""")
    wide = {"--delays": "sequence", "long.csv": "network"}
    assert scrolling == [figure for cause, figure in wide.items() if cause in arguments]
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
