"""Checks each job's ONNX file, runs it on the job's rows, and prints the answers as JSON."""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime


def column(cells, kind):
    if kind == "string":
        return np.array([[cell or ""] for cell in cells], dtype=object)
    numbers = [cell["days"] if isinstance(cell, dict) else cell for cell in cells]
    return np.array(numbers, dtype={"float": np.float32, "double": np.float64}[kind])[:, None]


def run(job):
    onnx.checker.check_model(job["file"], full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(job["file"], options, ["CPUExecutionProvider"])
    assert all(one.shape == ["N", 1] for one in session.get_inputs())
    names = [one.name for one in session.get_inputs()]
    types = [one.type.removeprefix("tensor(").removesuffix(")") for one in session.get_inputs()]
    columns = map(column, zip(*job["rows"], strict=True), types)
    *labels, outputs = session.run(None, dict(zip(names, columns, strict=True)))
    rows = [
        {"outputs": values, "labels": labels[0][row].tolist() if labels else []}
        for row, values in enumerate(outputs.tolist())
    ]
    output_names = [one.name for one in session.get_outputs()]
    return {"rows": rows, "names": names, "types": types, "outputs": output_names}


json.dump([run(job) for job in json.loads(Path(sys.argv[1]).read_bytes())], sys.stdout)
