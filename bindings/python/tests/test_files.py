"""Files that other programs wrote, and real untidy ones."""

import csv
import io
import os
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import load, read_table

pytestmark = pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")

DATA = os.environ.get("SHALLOWNET_DATA", "")
WILD = Path(DATA, "wild").resolve()
P = np.array([[6, 8.2, 7.2, 2.8, 3.4, 8], [33, 30, 57, 23, 22, 51]])
T = 100 * P[:1] + 3 * P[1:]
LINE = ("--model", "adaline", "--folds", "0", "--out", "m.json")


def matrix(path, **options):
    return np.column_stack(list(read_table(path, frame="dict", **options).values()))


@pytest.mark.parametrize(
    "variables",
    [
        {"P": P, "T": T, "epochs": 50, "method": "lm"},
        {"Y": T.T, "X": P.T},
        {"b": T.T, "a": P},
        {"houseTargets": T, "houseInputs": scipy.sparse.csc_array(P)},
        {"data": {"inputs": P, "targets": T}},
        {"both": np.vstack([P, T])},
        {"both": np.vstack([P, T]).T},
    ],
    ids=" ".join,
)
def test_inputs_and_targets_are_found_in_a_mat_file(command, variables):
    scipy.io.savemat("t.mat", variables, do_compression=len(variables) > 1)
    assert_allclose(command("train", "t.mat", *LINE)["weights"], [[100, 3]])
    scipy.io.savemat("new.mat", {"Pnew": [[1], [2]]})
    (row,) = command("predict", "m.json", "new.mat")["predictions"]
    assert_allclose(row["prediction"], 106)
    scipy.io.savemat("test.mat", {"Ptest": P[:, :3], "Ttest": T[:, :3]})
    assert command("evaluate", "m.json", "test.mat")["rows"] == 3


@pytest.mark.parametrize(
    "dtype", ["f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "bool"]
)
def test_every_class_of_number_is_read(dtype):
    cells = np.array([[-3, 100], [0, 7], [1, 0]]).astype(dtype)
    scipy.io.savemat("t.mat", {"m": cells})
    assert_array_equal(matrix("t.mat"), cells.astype(float))


def test_a_mat_file_that_leaves_a_doubt_names_the_parameter():
    for variables in ({"P": P, "T": T, "a": T}, {"a": T, "b": T}, {"P": P, "T": T[:, :4]}):
        scipy.io.savemat("t.mat", variables)
        with pytest.raises(ValueError, match=r"variables=.*\(1×6\)|variables=.*\(2×6\)"):
            read_table("t.mat")
    scipy.io.savemat("t.mat", {"P": P}, format="4")
    with pytest.raises(ValueError, match="MAT-file of version 5 to 7"):
        read_table("t.mat")


def test_octaves_files_are_read_or_refused_by_name(command):
    script = """
        p = [0 1 2 7 8 9; 1 0 1 5 4 6]; t = sparse([1 1 1 2 2 2], 1:6, true);
        kinds = {'é'; 'é'; 'é'; 'bb'; 'bb'; 'bb'}; steps = num2cell(p, 1);
        save -v6 six.mat p t; save -v7 seven.mat steps kinds;
        save -text text.mat p t; save -binary binary.mat p t; save -ascii ascii.mat p;
    """
    subprocess.run(["octave-cli", "--norc", "--quiet", "--eval", script], check=True)
    for file, classes in (("six.mat", ["t1", "t2"]), ("seven.mat", ["bb", "é"])):
        fit = command("train", file, *LINE)
        assert (fit["rows"], fit["classes"], fit["train"]["accuracy"]) == (6, classes, 1)
    assert_array_equal(matrix("ascii.mat", transpose=True), matrix("six.mat", variables="p"))
    for file in ("text.mat", "binary.mat"):
        with pytest.raises(ValueError, match="Octave's own format"):
            read_table(file)


def record_open_sheet(path, name):
    """Adds what LibreOffice writes only when it has a window."""
    item = f'<config:config-item config:name="ActiveTable" config:type="string">{name}</config:config-item>'
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for entry in old.namelist():
            view = b'view-settings">'
            new.writestr(entry, old.read(entry).replace(view, view + item.encode()))


def test_libreoffices_workbooks_read_as_the_one_that_it_was_given(tmp_path):
    workbook = openpyxl.Workbook()
    for row in range(12):
        workbook.active.append(["scratch", row, row])
    sheet = workbook.create_sheet("R&D")
    sheet.append(["Trial 7"])
    sheet.append(["mix", "x", "y", "flag"])
    for row in range(3, 15):
        sheet.append(["AB"[row > 8], row, f"=B{row}*2", f'=IF(B{row}>4,"","low")'])
    for cells in ("A1:D1", "A3:A8", "A9:A14"):
        sheet.merge_cells(cells)
    workbook.active = sheet
    workbook.save("given.xlsx")
    for ending in ("xlsx", "ods", "xls"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = ["soffice", profile, "--convert-to", ending, "--outdir", "saved", "given.xlsx"]
        subprocess.run(convert, check=True, capture_output=True)
        if ending == "ods":
            record_open_sheet(Path("saved/given.ods"), "R&amp;D")
        name = "R&D" if ending == "xls" else None
        table = read_table(f"saved/given.{ending}", frame="dict", sheet=name)
        assert "".join(table["mix"]) == "AAAAAABBBBBB", ending
        assert_array_equal(table["y"], np.arange(6, 30, 2))


def wild_files():
    if not DATA:
        return [pytest.param(None, marks=pytest.mark.skip(reason="needs the public tables"))]
    with (WILD / "expected.csv").open(encoding="utf-8") as expected:
        return [pytest.param(row, id=row["file"]) for row in csv.DictReader(expected)]


def saved_again(path, oddities):
    """A text file's bytes with other separators, encodings and line ends."""
    named = {"GBK": "gbk", "Windows-1252": "cp1252", "UTF-16": "utf-16"}
    encoding = next((own for name, own in named.items() if oddities.startswith(name)), "utf-8-sig")
    lines = path.read_text(encoding).splitlines()
    first = "".join(lines[:3])
    separator = " " if "aligned" in oddities else next(own for own in "\t;," if own in first)
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=separator == " "))
    legacy = "gbk" if encoding == "gbk" else "cp1252"
    for delimiter, line_end, saved_as in [
        (",", "\r", "utf-8"),
        (";", "\r\n", legacy),
        ("\t", "\r\n", "utf-16"),
        ("|", "\n", "utf-8-sig"),
    ]:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(rows)
        yield text.getvalue().encode(saved_as)


@pytest.mark.parametrize("expected", wild_files())
def test_a_real_file_trains_with_no_reading_flags_however_it_is_saved(command, expected):
    name, rows = expected["file"], int(expected["rows"])
    path, table = WILD / name, command("inspect", WILD / name)
    assert (table["rows"], len(table["columns"])) == (rows, int(expected["columns"]))
    assert not any("for a gap; correct" in note for note in table["notes"])
    names = [column["name"] for column in table["columns"]]
    if name.startswith("beer"):
        assert read_table(path)[expected["target"]][0] == 25_461
    if name.startswith("river"):
        assert "CONDUCTIVITY (µmhos/cm)" in names

    targets = [expected["target"]] if expected["target"] in names else expected["target"].split()
    flags = [word for target in targets for word in ("--target", target)]
    fit = command("train", path, *flags, *LINE)
    assert fit["task"] == expected["task"]
    ids = {"iris-id.csv": "Id", "glass-id.csv": "1", "watermelon-gbk.csv": "编号"}
    assert ids.get(name) not in fit["inputs"]
    # An empty row, a title and a second header; and an end marker.
    others = {"forest-fires-titles.csv": 3, "valves-end-marker.csv": 1}.get(name, 0)
    assert command("predict", "m.json", path)["rows"] == rows + others

    for contents in () if ".xls" in name else saved_again(path, expected["peculiarity"]):
        Path("again.txt").write_bytes(contents)
        assert command("inspect", "again.txt")["columns"] == table["columns"]


def test_an_input_that_counts_is_no_row_id_in_a_matrix(command):
    counting = np.vstack([np.arange(1, 7), P[1]])
    scipy.io.savemat("t.mat", {"P": counting, "T": [100, 3] @ counting + 0.5})
    assert_allclose(command("train", "t.mat", *LINE)["weights"], [[100, 3]])


@pytest.mark.parametrize("length", ["D", "M", "Q", "Y"])
def test_periods_in_parquet_are_their_first_days(length):
    periods = pd.period_range("1968-11-30", periods=9, freq=length)
    pd.DataFrame({"when": periods, "y": range(9)}).to_parquet("t.parquet")
    assert read_table("t.parquet")["when"].tolist() == periods.to_timestamp().tolist()


def test_grades_that_end_like_a_unit_are_labels():
    grades = ["304", "304L", "316", "316L"] * 5
    pd.DataFrame({"grade": grades, "y": range(20)}).to_csv("t.csv", index=False)
    assert read_table("t.csv")["grade"].tolist() == grades


@pytest.mark.skipif(not DATA, reason="SHALLOWNET_DATA is not set")
def test_a_network_that_matlab_saved_gives_its_outputs():
    path = WILD.parent / "matlab-saved" / "feedforward-trainbr-2019.mat"
    saved = scipy.io.loadmat(path)
    with pytest.raises(ValueError, match=r"mushroomnet, net; pick one with variable$"):
        load(path)
    model = load(path, variable="net")
    assert_allclose(model.predict(saved["p"].T), saved["a"].T, rtol=0, atol=1e-12)
