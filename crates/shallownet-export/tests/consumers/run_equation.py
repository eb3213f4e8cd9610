"""Evaluates each job's equations on the job's rows, and prints the answers as JSON.

Functions of one line are taken from the text's own definitions.
"""

import json
import math
import re
import sys
from pathlib import Path


def indicators(x, *known):
    # Spelling is the reader's business, as on paper.
    found = [k for k in known if k == x] or [k for k in known if x and k.lower() == x.lower()]
    return [float(k == found[0]) if found else None for k in known]


def look_up(x, table):
    found = zip(indicators(x, *table), table.values(), strict=True)
    return next((effect for mark, effect in found if mark), None)


def softmax(*nets):
    powers = [math.exp(net - max(nets)) for net in nets]
    return [power / sum(powers) for power in powers]


def functions(text):
    stated = re.search(
        r"^# In floating point, count a difference of up to (\S+) ", text, re.MULTILINE
    )
    tie = float(stated[1]) if stated else 0

    def compete(*nets):
        best = next(at for at, net in enumerate(nets) if net >= max(nets) - tie)
        return [float(at == best) for at in range(len(nets))]

    known = {name: getattr(math, name) for name in ["pi", "cos", "exp", "sqrt", "tanh"]}
    known |= {"indicators": indicators, "softmax": softmax, "compete": compete, "tie": tie}
    known |= {"look_up": look_up, "ramp": lambda t: min(1, max(0, t))}
    known["gaussian_softmax"] = lambda *nets: softmax(*(-net * net for net in nets))
    known["missing"] = lambda x: float(x is None or (isinstance(x, float) and math.isnan(x)))
    known["fill"] = lambda x, typical: typical if known["missing"](x) else x
    known["choose"] = lambda outputs: max(outputs, key=outputs.get)
    for name, argument, body in re.findall(r"^#   (\w+)\(([nz])\) = (.*)", text, re.MULTILINE):
        body = body.replace(">= 0", ">= -tie").replace("> 0", "> tie")
        known[name] = eval(f"lambda {argument}: {body}", known)
    return known


def run(job):
    text = Path(job["file"]).read_text(encoding="utf-8")
    inputs, outputs = text.split("\n\n")[0].split("\n# Outputs:\n")
    inputs, outputs = (
        re.findall(r"^#   (\w+) is (.*)", part, re.MULTILINE) for part in [inputs, outputs]
    )
    code, known, rows = compile(text, job["file"], "exec"), functions(text), []
    for cells in job["rows"]:
        values = dict(known)
        for (name, about), cell in zip(inputs, cells, strict=True):
            gap = None if about.endswith("a category") else math.nan
            values[name] = gap if cell is None else cell["days"] if isinstance(cell, dict) else cell
        exec(code, values)  # noqa: S102 (running the export is the test)
        made = [values[name] for name in values if name not in dict(inputs)]
        labels = [value for value in made if isinstance(value, str)]
        rows.append({"outputs": [values[name] for name, _ in outputs], "labels": labels})
    return {"rows": rows}


json.dump([run(job) for job in json.loads(Path(sys.argv[1]).read_bytes())], sys.stdout)
