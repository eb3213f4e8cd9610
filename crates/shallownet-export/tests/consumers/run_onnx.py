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


def in_order(session, feed, initial):
    real = np.float32 if "float" in session.get_inputs()[-1].type else np.float64
    state, steps = np.array([json.loads(initial)], real), []
    for cells in zip(*feed.values(), strict=True):
        row = {name: cell[None] for name, cell in zip(feed, cells, strict=True)}
        *results, state = session.run(None, row | {"state": state})
        steps.append(results)
    return [np.concatenate(parts) for parts in zip(*steps, strict=True)]


def run(job):
    onnx.checker.check_model(job["file"], full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(job["file"], options, ["CPUExecutionProvider"])
    initial = session.get_modelmeta().custom_metadata_map.get("initial_state")
    inputs = session.get_inputs()[: -1 if initial else None]
    assert all(one.shape == ["N", 1] for one in inputs)
    names = [one.name for one in inputs]
    types = [one.type.removeprefix("tensor(").removesuffix(")") for one in inputs]
    feed = dict(zip(names, map(column, zip(*job["rows"], strict=True), types), strict=True))
    *labels, outputs = in_order(session, feed, initial) if initial else session.run(None, feed)
    rows = [
        {"outputs": values, "labels": labels[0][row].tolist() if labels else []}
        for row, values in enumerate(outputs.tolist())
    ]
    output_names = [one.name for one in session.get_outputs()]
    return {"rows": rows, "names": names, "types": types, "outputs": output_names}


json.dump([run(job) for job in json.loads(Path(sys.argv[1]).read_bytes())], sys.stdout)
