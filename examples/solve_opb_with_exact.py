"""Solves a strict OPB file with Exact, a cutting-planes solver, and prints the result as the competition asks.

    pip install exact
    pencilsat solve --solver 'python3 examples/solve_opb_with_exact.py {opb}' examples/puzzles/kakuro.txt
"""

import sys
from importlib.metadata import version
from pathlib import Path

from exact import Exact  # type: ignore[import-not-found]


def solve(text: str) -> None:
    solver = Exact([("verbosity", "0")])
    names = [f"x{number + 1}" for number in range(int(text.split(maxsplit=3)[2]))]
    for name in names:
        solver.addVariable(name)
    for line in text.splitlines():
        if not line.startswith("*"):
            *words, relation, bound, _ = line.split()
            terms = [(int(factor), name) for factor, name in zip(words[::2], words[1::2], strict=True)]
            solver.addConstraint(terms, True, int(bound), relation == "=", int(bound))
    solver.runFull(optimize=False)
    print("c conflicts:", int(dict(solver.getStats())["conflicts"]))
    if solver.hasSolution():
        values = zip(names, solver.getLastSolutionFor(names), strict=True)
        print("s SATISFIABLE\nv", *(name if value else f"-{name}" for name, value in values))
    else:
        print("s UNSATISFIABLE")


if __name__ == "__main__":
    if sys.argv[1] == "--version":
        print("Exact", version("exact"))
    else:
        solve(Path(sys.argv[1]).read_text(encoding="utf-8"))
