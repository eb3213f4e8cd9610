"""Bringing a table in: every kind of file, corrections, and bad input."""

import gzip
import json
import struct
import zlib

import pandas as pd
import pytest
from playwright.sync_api import expect
from support import ROOT, column, command

FIXTURES = ROOT / "crates" / "shallownet-io" / "tests" / "fixtures"
CASES = ROOT / "crates" / "shallownet-cli" / "tests" / "files" / "cases"
ADALINE = {"Model": "ADALINE"}


def expect_table(tab, name, rows, columns):
    expect(tab.role("region", name)).to_contain_text(f"{rows:,} rows and {columns} columns")


def test_it_reads_what_the_command_reads(tab, folder):
    reactor = pd.read_csv(folder / "reactor.csv")
    reactor.loc[3, "catalyst"] = None
    for packing in ["snappy", "zstd", "gzip", "lz4"]:
        reactor.to_parquet(folder / f"{packing}.parquet", compression=packing)
    reactor.to_parquet(folder / "second.parquet", compression="zstd", data_page_version="2.0")
    (folder / "packed.csv.gz").write_bytes(gzip.compress((folder / "fruit.csv").read_bytes()))
    (folder / "gbk.csv").write_text("温度,颜色\n" + "1,青绿\n2,乌黑\n3,浅白\n" * 9, encoding="gbk")
    files = [*folder.glob("*.parquet"), *FIXTURES.glob("oven.*"), FIXTURES / "types.parquet"]
    files += [folder / own for own in ["packed.csv.gz", "gbk.csv", "letters.txt"]]
    for file in [*files, CASES / "inputs-targets.mat", CASES / "nominal-header.arff"]:
        tab.drop(file)
        read = json.loads(command(folder, "inspect", file, "--json"))
        expect_table(tab, file.name, read["rows"], len(read["columns"]))
        listed = tab.role("region", f"Columns of {file.name}").locator("li > b")
        expect(listed).to_have_text([own["name"] for own in read["columns"]])
        if file.parent == folder and file.suffix == ".parquet":
            shown = tab.role("group", "The first rows").locator("tbody td:nth-child(4)")
            expect(shown).to_have_text(
                ["" if pd.isna(own) else f"{own:g}" for own in reactor.catalyst[:5]]
            )


def png(rows):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    pixels = b"".join(bytes([0, *(255 * (mark == ".") for mark in row)]) for row in rows)
    head = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0)
    chunks = [(b"IHDR", head), (b"IDAT", zlib.compress(pixels)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*own) for own in chunks)


@pytest.mark.parametrize("is_dropped", [True, False])
def test_a_folder_of_pictures_is_a_table(tab, folder, is_dropped):
    for label, rows in {"bar": ["...", "###", "..."], "post": [".#.", ".#.", ".#."]}.items():
        (folder / "shapes" / label).mkdir(parents=True)
        for copy in "12":
            (folder / "shapes" / label / f"{copy}.png").write_bytes(png(rows))
    tab.drop("shapes") if is_dropped else tab.give("shapes", "Folder of pictures")
    expect_table(tab, "shapes", 4, 11)
    expect(tab.role("region", "Train a model")).to_contain_text("2 classes")


def test_pasted_cells_are_trained_on(visit):
    tab = visit(permissions=["clipboard-read", "clipboard-write"])
    cells = "celsius\tfahrenheit\n" + "".join(f"{c}\t{1.8 * c + 32}\n" for c in range(-20, 40, 3))
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", cells)
    tab.page.keyboard.press("Control+V")
    expect_table(tab, "pasted.csv", 20, 2)
    tab.train(ADALINE)
    tab.go("Predict")
    tab.press("Paste cells")
    tab.set({"Cells from a spreadsheet, or lines of text": "celsius\n100"})
    tab.press("Read these cells")
    expect(tab.role("group", "Predictions").locator("tbody td").first).to_have_text("212")
    tab.go("Download")
    assert tab.download("Download: Table").read_text() == cells


def test_targets_come_from_a_second_file(tab, folder):
    (folder / "x.csv").write_text("a,b\n" + "".join(f"{i % 7},{i % 4}\n" for i in range(28)))
    (folder / "t.csv").write_text(
        "t\n" + "".join(f"{i % 7 * 100 + i % 4 * 3}\n" for i in range(28))
    )
    tab.give("x.csv")
    tab.unfold("Correct how it is read")
    tab.give("t.csv", "Take the targets from a second file")
    expect(tab.control("Column to predict")).to_have_value("t")
    tab.train(ADALINE)
    expected = [i % 7 * 100 + i % 4 * 3 for i in range(28)]
    assert column(tab.predictions("x.csv"), "prediction") == pytest.approx(expected, abs=1e-8)


def test_a_doubt_is_asked_beside_the_control_that_settles_it(tab, folder):
    (folder / "days.csv").write_text("day,y\n01/02/2024,1.5\n03/04/2024,2.5\n05/06/2024,4\n")
    tab.give("days.csv")
    tab.expect_beside("Date order", "could have the day or the month first")
    tab.set({"Date order": "Day first"})
    expect(tab.role("region", "Columns of days.csv")).to_contain_text("2024-02-01 to 2024-06-05")
    tab.unfold("Correct how it is read")
    tab.set({"Header row": "No"})
    expect_table(tab, "days.csv", 4, 2)


def test_columns_are_given_their_roles(tab, folder):
    birds = pd.read_csv(folder / "penguins.csv").rename_axis("id")
    birds.to_csv(folder / "birds.csv")
    tab.give("birds.csv")
    expect(tab.control("Role of id")).to_have_value("ignore")
    tab.set({"Column to predict": "body_mass_g", "Role of year": "Left out"})
    expect(tab.role("region", "Columns of birds.csv")).to_contain_text("Left out: ")
    tab.set({"Role of id": "Input", "Role of bill_depth_mm": "To predict"})
    tab.set({"Role of flipper_length_mm": "Input, only raises"})
    tab.train(ADALINE)
    made = json.loads(command(folder, "inspect", tab.model(), "--json"))
    assert made["targets"] == ["body_mass_g", "bill_depth_mm"]
    assert made["inputs"] == [
        "id",
        "species",
        "island",
        "bill_length_mm",
        "flipper_length_mm",
        "sex",
    ]
    assert made["provenance"]["settings"]["increasing"] == ["flipper_length_mm"]


def test_bad_settings_and_bad_files_lose_nothing(tab, folder):
    tab.give("reactor.csv")
    tab.train(ADALINE)
    before = tab.model().read_bytes()
    tab.go("Table")
    tab.set({"Trainer": "LMS (Widrow–Hoff)", "Epochs": "many"})
    tab.expect_beside("Epochs", "must be a whole number")
    tab.set({"Epochs": "", "Rate": "-1"})
    tab.press("Train")
    tab.expect_beside("Rate", "must be above 0")
    tab.set({"Rate": "9"})
    tab.press("Train")
    tab.expect_beside("Rate", "training diverged")

    (folder / "junk.csv").write_bytes(bytes(range(256)) * 9)
    whole = (FIXTURES / "types.parquet").read_bytes()
    (folder / "torn.parquet").write_bytes(whole[:40] + bytes(200) + whole[240:])
    (folder / "other.json").write_text('{"a": 1}')
    for name, words in [("junk.csv", "this is not text"), ("torn.parquet", "Parquet")]:
        tab.drop(name)
        expect(tab.role("region", name).get_by_role("alert")).to_contain_text(words)
        tab.press("Go back to reactor.csv as it was")
    tab.drop("other.json")
    expect(tab.role("region", "That model could not be opened")).to_contain_text("not a model file")
    expect_table(tab, "reactor.csv", 200, 5)
    expect(tab.control("Rate")).to_have_value("9")
    assert tab.model().read_bytes() == before


def test_the_engine_starts_again_after_a_crash(visit):
    # Each worker fails once it is asked to export, as one that is out of memory does.
    script = """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      const isExport = order.parts && new TextDecoder().decode(order.parts[0]).includes('"export"');
      post.call(this, isExport ? { parts: [{ length: 2 ** 31 + 5 }] } : order);
    };"""
    tab = visit(script=script)
    tab.give("reactor.csv")
    tab.train(ADALINE)
    tab.go("Download")
    tab.press("Download: Equation")
    expect(tab.alert).to_contain_text("has started again")
    assert len(tab.predictions("reactor.csv")) == 200
    tab.go("Table")
    tab.set({"Column to predict": "solvent"})
    expect(tab.role("region", "Train a model")).to_contain_text("3 classes")


def test_a_table_that_is_too_large_is_refused_with_the_command(tab, folder):
    with (folder / "huge.csv").open("wb") as file:
        file.truncate(3 << 30)
    (folder / "long.csv").write_text("a,b,c,d,e\n" + "1,2,3,4,5\n5,4,3,2,1\n" * 200_001)
    (folder / "packed.gz").write_bytes(gzip.compress(bytes(200 << 20), 1))
    tab.give("and.csv")
    expect(tab.role("button", "Train")).to_be_visible()
    for name in ["huge.csv", "long.csv", "packed.gz"]:
        tab.drop(name)
        expect(tab.alert).to_contain_text("too large for the page")
        expect(tab.alert).to_contain_text("shallownet train")
        tab.press("Go back to and.csv as it was")
        expect(tab.alert).to_have_count(0)
