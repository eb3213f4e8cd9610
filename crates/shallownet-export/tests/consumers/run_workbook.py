"""Opens each job's workbook in LibreOffice, types in the job's rows, and prints what it shows."""

import datetime
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

FIRST_ROW = 5
NAME, VALUE, NOTE, RESULT = 0, 1, 3, 5
PIPE = f"pipe,name=shallownet{os.getpid()};urp;"


def connect(office):
    context = uno.getComponentContext()
    resolver = context.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + 300
    while office.poll() is None and time.monotonic() < deadline:
        try:
            remote = resolver.resolve(f"uno:{PIPE}StarOffice.ComponentContext")
            return remote.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice did not start")


def run(desktop, job):
    address, hidden = Path(job["file"]).resolve().as_uri(), PropertyValue(Name="Hidden", Value=True)
    book = desktop.loadComponentFromURL(address, "_blank", 0, (hidden,))
    sheet, zero = book.Sheets.getByName("Predict"), book.NullDate
    epoch = (datetime.date(1970, 1, 1) - datetime.date(zero.Year, zero.Month, zero.Day)).days

    def cells(column, count):
        return [sheet.getCellByPosition(column, FIRST_ROW + row) for row in range(count)]

    inputs = len(job["rows"][0])
    results = [cell for cell in cells(RESULT, 50) if cell.Formula]
    assert all(cell.String and not cell.getError() for cell in results), "not calculated on opening"
    rows = []
    for row in job["rows"]:
        for cell, typed in zip(cells(VALUE, inputs), row, strict=True):
            if typed is None or isinstance(typed, str):
                cell.String = typed or ""
            else:
                cell.Value = typed["days"] + epoch if isinstance(typed, dict) else typed
        shown = [cell.DataArray[0][0] for cell in results]
        rows.append(
            {
                "outputs": [value for value in shown if not isinstance(value, str)],
                "labels": [value for value in shown if isinstance(value, str)],
                "notes": [cell.String for cell in cells(NOTE, inputs)],
            }
        )
    names = [cell.String for cell in cells(NAME, inputs)]
    book.close(True)
    return {"rows": rows, "names": names}


profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
command = ["soffice", "--headless", "--norestore", profile, f"--accept={PIPE}"]
office = subprocess.Popen(command, stdout=sys.stderr)
desktop = connect(office)
try:
    json.dump([run(desktop, job) for job in json.loads(Path(sys.argv[1]).read_bytes())], sys.stdout)
finally:
    desktop.terminate()
    office.wait()
