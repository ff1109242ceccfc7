"""Rule files in Python, and their meaning against CPython's own reading of them."""

import itertools
import json
import os
import pickle
import random
import re
from collections import namedtuple
from pathlib import Path

import pytest

import pencilsat

ROOT = Path(__file__).parents[3]
GRAMMAR = json.loads((ROOT / "tests/fixtures/rule-grammar.json").read_text())
NORINORI = ROOT / "examples/rules/norinori.rules"

Cell = namedtuple("Cell", "row col")
ROWS = [[Cell(row, col) for col in range(3)] for row in range(2)]
CELLS = ROWS[0] + ROWS[1]
WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
EDGES = [(a, b) for a in CELLS for b in CELLS if (b.row - a.row, b.col - a.col) in WAYS[1:3]]


def ray(cell, way):
    line = (Cell(cell.row + step * way[0], cell.col + step * way[1]) for step in (1, 2))
    return [other for other in line if other in CELLS]


def parts(cells, links=EDGES):
    found = [{cell} for cell in set(cells)]
    for link in links:
        joined = [part for part in found if part & set(link)]
        if len(joined) == 2:
            found = [part for part in found if part not in joined] + [joined[0] | joined[1]]
    return found


def loop(edges):
    edges = list(edges)
    ends = [end for edge in edges for end in edge]
    return all(ends.count(end) == 2 for end in ends) and len(parts(ends, edges)) == 1


def runs(truths):
    return [len(run) for run in "".join(" x"[bool(truth)] for truth in truths).split()]


def visible(cell, cells):
    return [n for way in WAYS for n in itertools.takewhile(cells.__contains__, ray(cell, way))]


WORDS = {
    "genre": str,
    "SHADE": (False, True),
    "LINE": (False, True),
    "DIRECTIONS": WAYS,
    "cells": CELLS,
    "rows": ROWS,
    "columns": [list(column) for column in zip(*ROWS, strict=True)],
    "edges": EDGES,
    "ray": ray,
    "visible": visible,
    "neighbours": lambda cell: [n for way in WAYS for n in ray(cell, way)[:1]],
    "touching": lambda cell: [n for n in CELLS if n != cell and abs(n.col - cell.col) < 2],
    "windows": lambda *_: [ROWS[0][left : left + 2] + ROWS[1][left : left + 2] for left in (0, 1)],
    "distinct": lambda values: all(a != b for a, b in itertools.combinations(values, 2)),
    "connected": lambda cells: len(parts(cells)) < 2,
    "area": lambda cell, cells: sum(len(part) for part in parts(cells) if cell in part),
    "one_per_area": lambda marked, cells: all(len(p & set(marked)) == 1 for p in parts(cells)),
    "loop": loop,
    "runs": runs,
    "leading": lambda truths: [*map(bool, truths), False].index(False),
}


class Answer(dict):
    def __missing__(self, edge):
        return self[edge[::-1]]


def count_in_cpython(source):
    code, declared = compile(source, "random.rules", "exec"), []

    def is_right(filling):
        def answer(places, values):
            declared[:] = places, values
            return Answer(zip(places, filling or itertools.repeat(values[0]), strict=False))

        held = []
        words = WORDS | {"answer": answer, "rule": lambda _, holds, __: held.append(holds)}
        exec(code, words)  # noqa: S102 - CPython's reading is the point of this test.
        return all(held)

    is_right(None)
    places, values = declared
    return sum(map(is_right, itertools.product(values, repeat=len(places))))


def expanded(template, rng, depth=0):
    def choose(match):
        options = GRAMMAR[match[1]][: 2 if depth > 3 and match[1] != "K" else None]
        return expanded(rng.choice(options), rng, depth + 1)

    return re.sub(r"\$(\w)", choose, template)


def test_random_files_have_as_many_answers_as_in_cpython():
    rng, counts = random.Random(os.environ.get("PENCILSAT_SEED", "1")), set()
    for _ in range(150):
        source = expanded(GRAMMAR["opening"], rng)
        puzzle = pencilsat.Puzzle("random\n. . .\n. . .", genre=pencilsat.RuleFile(source))
        wanted = count_in_cpython(source)
        assert [puzzle.count(), puzzle.count(presolve=False)] == [wanted, wanted], source
        counts.add(wanted)
    assert len(counts) > 30


@pytest.mark.parametrize("genre", [NORINORI, str(NORINORI), pencilsat.RuleFile.load(NORINORI)])
def test_a_rule_file_stands_for_a_genre(genre):
    [puzzle] = pencilsat.read(NORINORI.with_suffix(".txt"), genre=genre).values()
    assert puzzle.rule_file == pencilsat.RuleFile(NORINORI.read_text())
    answer = NORINORI.with_suffix(".answer").read_text()
    assert str(puzzle.solve().answer).split() == answer.split()
    assert pickle.loads(pickle.dumps(puzzle)).check(answer) == []


def test_puzzles_under_other_rules_differ():
    text = "nurikabe\n1 .\n. ."
    own = pencilsat.Puzzle(text, genre=ROOT / "crates/rules/genres/nurikabe.rules")
    assert own != pencilsat.Puzzle(text)
    assert own == pickle.loads(pickle.dumps(own))


def test_a_fault_names_its_line():
    with pytest.raises(pencilsat.InputError, match=r"rules:2:\d+: .*did you mean `cells`"):
        pencilsat.RuleFile('genre("x")\nx = answer(cels, SHADE)')


def test_a_rule_file_generates_graded_puzzles():
    rooks = pencilsat.RuleFile("""
genre("rooks")
wall = clues(["x"])
rook = answer(cells, SHADE)
for line in rows + columns:
    rule("one-rook", sum(rook[c] for c in line) == 1, f"{line} has one rook")
for c in cells:
    rule("wall", not (wall[c] and rook[c]), f"no rook stands on the wall at {c}")
""")
    puzzle = pencilsat.generate(rooks, 4, difficulty="easy", symmetric="diagonal")
    grid = [row.split() for row in str(puzzle).splitlines()[1:]]
    assert grid == [list(column) for column in zip(*grid, strict=True)]
    assert puzzle.solve().status == "unique"
    assert 1 <= puzzle.difficulty() < 2
