"""Training, and all that is done with a model, against the command and against known answers."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from scipy.io import loadmat
from support import COMMAND, DATA, ROOT, column, command, needs_data, rows_of

ADALINE = {"Model": "ADALINE"}
SMALL = {"Trainer": "Levenberg–Marquardt", "Hidden units": "4", "Epochs": "15"}
NO_PAUSING = """const forget = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
delete WebAssembly.Suspending;
Worker = class extends Worker {
  constructor(address) { super(address.replace(",", "," + encodeURIComponent(forget))); }
};"""


def write_plane(folder):
    """y = 3a − 2b + 5, and 10 more for steel, on a grid."""
    rows = [(a, b / 2, tin) for a in range(11) for b in range(9) for tin in ["glass", "steel"]]
    lines = [f"{a},{b},{tin},{3 * a - 2 * b + 5 + 10 * (tin == 'steel')}\n" for a, b, tin in rows]
    (folder / "plane.csv").write_text("a,b,tin,y\n" + "".join(lines))
    return "plane.csv"


def assert_command_agrees(tab, table, names, *flags):
    ours = tab.predictions(table)
    theirs = rows_of(command(tab.folder, "predict", tab.model(), table, *flags))
    # Networks in single precision round differently without a fused multiply-add.
    for name in names:
        assert column(ours, name) == pytest.approx(column(theirs, name), rel=1e-5, abs=1e-4)
    return ours, theirs


def test_an_example_is_trained_in_one_click_and_the_command_agrees(tab):
    tab.page.get_by_role("button", name="Penguins").click()
    tab.train()
    expect(tab.report.locator("h1")).to_contain_text("On 344 rows that it never saw")
    expect(tab.report.locator("#confusion svg")).to_be_visible()
    assert "To repeat this" in tab.download("Download the report").read_text()
    ours, theirs = assert_command_agrees(tab, "penguins.csv", ["p_Adelie", "p_Gentoo"])
    assert [row["prediction"] for row in ours] == [row["prediction"] for row in theirs]
    assert sum(row["prediction"] == row["species"] for row in ours) > 335


def test_a_quantity_has_the_commands_intervals_everywhere(tab, folder):
    tab.page.get_by_role("button", name="Reactor").click()
    tab.train()
    ends = ["prediction", "lower", "upper"]
    ours, theirs = assert_command_agrees(tab, "reactor.csv", ends, "--interval", "0.9")
    tab.go("Predict")
    sheet = openpyxl.load_workbook(tab.download("Excel")).active
    assert [own.value for own in sheet[2]][4:6] == pytest.approx(
        [9.8, float(ours[0]["prediction"])]
    )
    tab.unfold("This table has the targets too")
    expect(tab.report.locator(".subject")).to_contain_text("scored on reactor.csv")

    tab.go("Explore")
    tab.set({f"Value of {name}": ours[4][name] for name in list(ours[4])[:4]})
    said, lower, upper = (f"{float(theirs[4][name]):.4g}" for name in ends)
    expect(tab.role("status", "Prediction")).to_have_text(
        f"yield{said}90% interval: {lower} to {upper}"
    )


@needs_data
def test_the_default_fit_of_concrete_is_as_good_as_the_commands(tab, folder):
    concrete = Path(DATA) / "regress" / "concrete.csv"
    tab.give(concrete)
    tab.train()
    assert_command_agrees(tab, concrete, ["prediction", "lower"], "--interval", "0.9")
    ours = json.loads(tab.model().read_text())["provenance"]["unseen"]["rmse"]
    theirs = json.loads(command(folder, "train", concrete, "--json"))["unseen"]
    assert ours == pytest.approx(theirs["rmse"], abs=theirs["spread"])


def test_sliders_move_the_prediction_and_the_other_curves(tab, folder):
    tab.give(write_plane(folder))
    tab.train(ADALINE)
    tab.go("Explore")
    answer, curve = tab.role("status", "Prediction").locator("b"), tab.role("img", "y as b varies")
    for name, value in {"a": "10", "b": "0.5", "tin": "0"}.items():
        tab.role("slider", name).fill(value)
    expect(answer).to_have_text("34")
    before = curve.locator(".curve").get_attribute("d")
    tab.role("slider", "a").press("ArrowLeft")
    expect(answer).to_have_text("31")
    expect(curve.locator(".curve")).not_to_have_attribute("d", before)
    tab.set({"Value of b": "lots"})
    expect(tab.role("region", "b").get_by_role("alert")).to_contain_text("give a number")
    expect(answer).to_have_text("31")


def test_the_best_settings_are_those_on_paper(tab, folder):
    tab.give(write_plane(folder))
    tab.train(ADALINE)
    tab.go("Best settings")
    found = (
        tab.role("group", "The best settings")
        .locator("td b, td:not(:has(*))")
        .locator("visible=true")
    )
    tab.press("Find the best settings")
    expect(found).to_have_text(["45", "10", "0", "steel", ""])
    tab.set(
        {"tin: Held at": "glass", "b: From": "1", "Requirements, one to a line": "a + 2*b <= 8"}
    )
    tab.press("Find the best settings")
    expect(found).to_have_text(["21", "6", "1", "glass", ""])
    assert column(rows_of(tab.download("CSV").read_text()), "prediction") == pytest.approx([21])
    tab.set({"Requirements, one to a line": "a >= 99"})
    tab.press("Find the best settings")
    expect(tab.alert).to_contain_text("a >= 99")
    tab.role("region", "The best settings").get_by_role("button", name="Explore").click()
    expect(tab.role("status", "Prediction").locator("b")).to_have_text("21")


def test_every_export_is_the_commands(tab, folder):
    tab.give("reactor.csv")
    tab.train(SMALL)
    model = tab.model()
    tab.set({"Name in the code": "no good"})
    tab.press("Download: C header")
    tab.expect_beside("Name in the code", "no good")
    tab.set({"Name in the code": "oven"})
    for title, precision in {
        "Excel workbook": "f64",
        "MATLAB function": "f64",
        "C header": "f64",
        "C header, single precision": "f32",
        "C header, integers": "i16",
        "Equation": "f64",
        "ONNX graph, single precision": "f32",
        "ONNX graph": "f64",
    }.items():
        ours = tab.download(f"Download: {title}")
        command(
            folder, "export", model, "--out", ours.name, "--name", "oven", "--precision", precision
        )
        if ours.suffix == ".xlsx":
            books = [openpyxl.load_workbook(own) for own in [ours, folder / ours.name]]
            cells = [[list(sheet.values) for sheet in book] for book in books]
            assert cells[0] == cells[1]
        else:
            assert ours.read_bytes() == (folder / ours.name).read_bytes(), title


@pytest.mark.parametrize(
    ("table", "values"),
    [
        ("fruit.csv", {"Effort": "Quick", "Seed": "3", "Balance the classes": True, "Folds": "3"}),
        (
            "reactor.csv",
            SMALL | {"Hidden units": "3, 2", "Bounds": "-5:", "Role of solvent": "Left out"},
        ),
        (
            "reactor.csv",
            {"Model": "Hidden layers", "Rows kept together by": "minutes", "Hidden units": "2"},
        ),
        (
            "or.csv",
            {
                "Trainer": "Perceptron",
                "First weights": "−1, .5, 0",
                "Shuffle the rows": False,
                "Batch": "all",
            },
        ),
        ("reactor.csv", {"Model": "Radial basis", "Hidden units": "9", "Row weight": "catalyst"}),
        (
            "tank.csv",
            {
                "Model": "NARX",
                "Time column": "seconds",
                "Feedback": "1",
                "Delays": "1",
                "Hidden units": "0",
            },
        ),
    ],
)
def test_the_command_and_the_python_lines_repeat_the_run(tab, folder, table, values):
    tab.give(table)
    for title in ["Choose the method", "Time series", "Target and scoring"]:
        tab.unfold(title)
    tab.train(values)
    assert_lines_repeat(tab, table)


def assert_lines_repeat(tab, table):
    models = [tab.model(), "shell.json", "python.json"]
    shell, python = (
        tab.role("figure", own).locator("code").inner_text() for own in ["Command", "Python"]
    )
    path = {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(f"{shell} --out shell.json", shell=True, cwd=tab.folder, env=path, check=True)
    subprocess.run(
        [sys.executable, "-c", f"{python}\nmodel.save('python.json')"], cwd=tab.folder, check=True
    )
    page, *others = (rows_of(command(tab.folder, "predict", own, f"./{table}")) for own in models)
    assert others[0] == others[1]
    name = next((own for own in page[0] if own.startswith("p_")), "prediction")
    # Rounding may steer a fit elsewhere, so the records must be equal and the predictions near.
    misses = np.subtract(column(page, name), column(others[0], name))
    assert np.sqrt(np.mean(misses**2)) < 0.05 * np.std(column(page, name))
    records = [json.loads((tab.folder / own).read_text())["provenance"] for own in models[:2]]
    for key in ["settings", "seed", "table_hash"]:
        assert records[0][key] == records[1][key]


def test_names_and_labels_stay_text(tab, folder):
    names = ["<img src=x onerror=alert(1)>", "-$(touch x) 温度", "__proto__", '</script>\'\\""`id`']
    classes = ["=1+1", "</svg><b>&amp;"]
    rows = [f"{i % 7},{i % 5},{i % 3},{classes[i % 7 + i % 5 > 5]}" for i in range(105)]
    file = "-<i>'s.csv"
    (folder / file).write_text("\n".join([",".join(f'"{own}"' for own in names), *rows]))
    names[3] = names[3].replace('""', '"')
    tab.give(file)
    expect(tab.role("region", f"Columns of {file}").locator("li > b")).to_have_text(names)
    tab.set({f"Role of {names[1]}": "Left out"})
    tab.train(SMALL | {"Hidden units": "1", "Epochs": "4"})
    expect(tab.report.locator(".subject")).to_contain_text(file)
    tab.go("Explore")
    tab.role("slider", names[0]).fill("6")
    tab.role("slider", names[2]).fill("2")
    expect(tab.role("status", "Prediction").locator("b")).to_have_text(classes[1])
    tab.go("Best settings")
    tab.press("Find the best settings")
    expect(tab.role("group", "The best settings").get_by_role("row", name=names[2])).to_have_text(
        re.compile(r"\d$")
    )
    assert tab.predictions(file)[0]["prediction"] == "'=1+1"
    assert tab.page.locator("main img, main i:not([style]), main script").count() == 0
    assert_lines_repeat(tab, file)
    assert not (folder / "x").exists()


@pytest.mark.parametrize("script", ["", NO_PAUSING], ids=["pausing", "replaying"])
def test_a_stop_keeps_the_best_so_far_and_the_page_works_meanwhile(visit, folder, script):
    dice = np.random.default_rng(0)
    x = dice.uniform(-2, 2, (6000, 4))
    y = np.sin(x[:, 0] * x[:, 1]) + x[:, 2] + dice.normal(0, 0.1, len(x))
    np.savetxt(folder / "long.csv", np.c_[x, y], "%.4f", ",", header="a,b,c,d,y", comments="")
    tab = visit(script=script)
    tab.give("long.csv")
    tab.unfold("Choose the method")
    tab.set({"Effort": "Best"})
    tab.press("Train", "Classroom", "Step one epoch")
    expect(tab.role("status", "Progress")).to_contain_text("After epoch 1")
    tab.press("Your data")
    expect(tab.role("progressbar", "Training")).to_have_attribute(
        "value", re.compile(r"^0\.(0[2-9]|[1-9])")
    )
    tab.press("Stop and keep the best")
    expect(tab.report.locator("h1")).to_contain_text("Training was interrupted")
    assert json.loads(command(folder, "evaluate", tab.model(), "long.csv", "--json"))["r2"] > 0.7


def test_a_dynamic_system_runs_freely_as_in_the_command(tab, folder):
    tab.page.get_by_role("button", name="Tank").click()
    tab.train({"Effort": "Quick"})
    expect(tab.report.locator("#run svg")).to_be_visible()
    lines = (folder / "tank.csv").read_text().splitlines()
    blind = lines[:51] + [line.rpartition(",")[0] + "," for line in lines[51:]]
    (folder / "blind.csv").write_text("\n".join(blind))
    ours, _ = assert_command_agrees(tab, "blind.csv", ["prediction"])
    measured = column(rows_of("\n".join(lines)), "level")
    assert column(ours, "prediction")[50:] == pytest.approx(measured[50:], abs=2)


def test_a_series_is_forecast(tab, folder):
    def sales(month):
        return 20 + month / 5 + 9 * (month % 12 == 11)

    rows = [f"{2018 + own // 12}-{own % 12 + 1:02}-01,{sales(own)}\n" for own in range(72)]
    (folder / "sales.csv").write_text("month,sales\n" + "".join(rows))
    tab.give("sales.csv")
    tab.unfold("Time series")
    tab.set({"Dynamic: rows follow in time": True})
    tab.train({"Effort": "Quick"})
    tab.go("Predict")
    tab.set({"Rows ahead": "12"})
    expect(tab.page.get_by_role("img", name="The forecast")).to_be_visible()
    expect(tab.role("group", "Predictions").get_by_role("row").nth(1)).to_contain_text("2024-01-01")
    ahead = tab.predictions("sales.csv")[72:]
    assert ahead[-1]["month"] == "2024-12-01"
    assert column(ahead, "prediction") == pytest.approx(
        [sales(own) for own in range(72, 84)], abs=0.3
    )
    tab.set({"Rows ahead": "2500"})
    expect(tab.role("region", "sales.csv")).to_contain_text("2,572")
    expect(tab.page.get_by_role("img", name="The forecast")).to_be_visible()
    expect(tab.role("group", "Predictions").get_by_role("row").nth(1)).to_contain_text("2024-01-01")
    tab.go("Download")
    expect(tab.role("button", "Download: C header")).to_be_visible()
    expect(tab.role("button", "Download: C header, integers")).to_have_count(0)


def test_leaving_a_trained_model_is_asked_about(tab):
    tab.give("and.csv")
    tab.train()
    with tab.page.expect_event("dialog") as asked:
        tab.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    tab.events.pop()
    expect(tab.role("button", "Download the report")).to_be_enabled()


def test_saved_models_open_and_earlier_ones_stay(tab, folder):
    command(folder, "train", write_plane(folder), "--model", "adaline")
    command(folder, "build", "xor.toml", "--out", "xor.model.json")
    answer = tab.role("status", "Prediction").locator("b")
    tab.give("plane.model.json", "Open a saved model")
    tab.set({"Value of a": "1", "Value of b": "1", "Value of tin": "steel"})
    expect(answer).to_have_text("16")
    tab.drop("xor.model.json")
    expect(tab.control("Model in use")).to_have_value("2")
    assert column(tab.predictions("xor.csv"), "prediction") == [0, 1, 1, 0]
    tab.control("Model in use").select_option("1")
    expect(tab.alert).to_contain_text("which the table lacks")
    assert tab.model().read_bytes() == (folder / "plane.model.json").read_bytes()


def test_a_network_in_a_mat_file_gives_the_outputs_saved_beside_it(tab, folder):
    file = ROOT / "bindings" / "octave" / "tests" / "octave-networks.mat"
    saved = loadmat(file, variable_names=["x", "fitted"])
    np.savetxt(folder / "x.csv", saved["x"].T)
    tab.drop(file)
    expect(tab.alert).to_contain_text("it holds the networks fitting, loop")
    tab.set({"Network’s name": "fitting"})
    tab.press("Open this network")
    assert column(tab.predictions("x.csv"), "prediction") == pytest.approx(
        saved["fitted"][0], abs=1e-9
    )


@needs_data
def test_a_network_that_matlab_saved_gives_matlabs_outputs(tab, folder):
    file = Path(DATA) / "matlab-saved" / "feedforward-trainscg-2019.mat"
    saved = loadmat(file, variable_names=["p", "a"])
    np.savetxt(folder / "p.csv", saved["p"].T, delimiter=",")
    tab.give(file, "Open a saved model")
    tab.set({"Network’s name": "net"})
    tab.press("Open this network")
    tab.set({f"Value of {at + 1}": repr(float(own)) for at, own in enumerate(saved["p"][:, 0])})
    expect(tab.role("status", "Prediction").locator("b")).to_have_text("13.27")
    assert column(tab.predictions("p.csv"), "prediction") == pytest.approx(saved["a"][0], rel=1e-9)
