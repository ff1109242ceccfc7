import doctest
import gzip
import json
import pickle
import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from conftest import EXAMPLES, ROOT, TWO_ANSWERS, command, endless

import pencilsat
from pencilsat import Puzzle

KAKURO = Puzzle("kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_solved_checked_and_drawn_as_by_the_command(path):
    (puzzle,) = pencilsat.read(path).values()
    solution = puzzle.solve()
    printed = json.loads(command("solve", "--json", "--jobs", "1", path))
    assert (solution.status, solution.answer.rows) == (printed["status"], printed["answer"])
    assert puzzle.check(solution.answer) == []
    assert Puzzle(str(puzzle)) == puzzle
    for drawn, options in [(puzzle, []), (solution, ["--solved"])]:
        ours, theirs = drawn._repr_svg_(), command("render", *options, path)
        assert ET.fromstring(ours).tag.endswith("svg")
        assert ours.split("</title>")[1] == theirs.split("</title>")[1]


def test_the_docs_run_as_written(monkeypatch, tmp_path):
    assert doctest.testmod(pencilsat) == (0, 4)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    for page in ["README.md", "docs/python.md", "crates/python/README.md"]:
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        assert blocks
        exec("\n".join(blocks), {})  # noqa: S102


def test_text_urls_and_settings_are_read():
    puzzle = Puzzle("https://puzz.link/p?nurikabe/3/3/3k1g1")
    assert puzzle == Puzzle("3;;\r\n;;\r\n1;;1", genre="nurikabe")
    assert (puzzle.genre, puzzle.size) == ("nurikabe", (3, 3))
    assert puzzle.url() == "https://puzz.link/p?nurikabe/3/3/3k1g1"
    assert puzzle.encodings == ["compact", "textbook"]
    assert "winding" in puzzle.parts["connectivity"]


@pytest.mark.parametrize("title", ["Toroidal Sudoku", "Argyle Sudoku"])
def test_a_variant_is_read_only_under_the_plain_rules(title):
    text = f"{title}\n" + ". . . .\n" * 4
    with pytest.raises(pencilsat.InputError, match="plain_rules"):
        Puzzle(text, genre="sudoku")
    assert Puzzle(text, plain_rules=True).count() == 288


def test_a_collection_keeps_each_puzzle(tmp_path):
    path = tmp_path / "set.jsonl.gz"
    lines = [json.dumps({"id": name, "puzzle": str(KAKURO)}) for name in ["a", "a#2", "a", "b"]]
    path.write_bytes(gzip.compress("\n".join(lines).encode()))
    assert list(pencilsat.read(path)) == ["a", "a#2", "a#3", "b"]
    path.write_text(lines[0] + '\n{"id": "bad", "puzzle": "kakuro\\n%"}')
    with pytest.raises(pencilsat.InputError, match="^bad: line 2"):
        pencilsat.read(path)
    with pytest.raises(FileNotFoundError, match="none.txt"):
        pencilsat.read(Path("none.txt"))


def test_answers_are_counted_and_listed():
    assert (TWO_ANSWERS.count(), TWO_ANSWERS.count(1)) == (2, 1)
    solution = TWO_ANSWERS.solve()
    solution.answer.rows.clear()
    assert solution and not Puzzle("nurikabe\n. 1 .").solve()
    assert set(TWO_ANSWERS.answers()) == {solution.answer, solution.other}
    assert Puzzle("minesweeper\n" + (". " * 130 + "\n") * 130).count() == 2**16900


def test_wrong_answers_and_drafts_are_examined():
    broken = KAKURO.check(["# # #", "# 1 1", "# 3 2"])
    assert ("repeat", [(2, 2), (2, 3)]) in [(fault.rule[:6], fault.cells) for fault in broken]
    assert KAKURO.why() is None
    assert TWO_ANSWERS.why().cells == [(1, 2), (2, 1)]
    conflict = Puzzle("kakuro\n\\ 4\\ 16\\\n\\3 . .\n\\17 . .").why()
    assert conflict.cells == [(1, 3), (2, 1)]
    assert "16 down at r1c3" in str(conflict)


def test_steps_are_those_of_the_command():
    path = ROOT / "examples/puzzles/kakuro.txt"
    printed = json.loads(command("explain", "--json", path))
    puzzle = Puzzle(path.read_text())
    explanation = puzzle.explain()
    assert [str(step) for step in explanation.steps] == [step["text"] for step in printed["steps"]]
    assert explanation.grade == puzzle.grade() == printed["grade"]
    assert puzzle.explain(max_steps=3).solution.status == "unknown"
    assert KAKURO.hint().kind == "step"
    mistake = KAKURO.hint("# # #\n# 2 ?\n# ? ?")
    assert (mistake.kind, mistake.cells) == ("mistake", [(2, 2)])


def test_a_seed_gives_the_puzzle_of_the_command():
    made = pencilsat.generate("nurikabe", (5, 6), difficulty="easy", seed=3)
    words = ["generate", "nurikabe", "--size", "5x6", "--difficulty", "easy", "--seed", "3"]
    assert str(made) == command(*words)
    assert (made.grade(), made.solve().status) == ("basic", "unique")
    assert pencilsat.generate("nurikabe", (5, 6), difficulty="easy", seed=3, number=2) != made


def test_running_out_of_time_is_never_a_verdict():
    solution = endless().solve(timeout=0.05)
    assert (solution.status, solution.answer) == ("unknown", None)
    with pytest.raises(pencilsat.GaveUp, match="time"):
        bool(solution)
    for search in [endless().why, endless().hint, endless().answers, endless().count]:
        with pytest.raises(pencilsat.GaveUp):
            search(timeout=0.05)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Puzzle("kakuro\n\\ x"), pencilsat.InputError, "line 2, column 1"),
        (lambda: Puzzle("1 .\n. ."), ValueError, "see the argument genre"),
        (lambda: KAKURO.solve(backend="none"), pencilsat.InputError, "no backend"),
        (lambda: KAKURO.solve(timeout=float("nan")), pencilsat.InputError, "timeout"),
        (lambda: KAKURO.solve(solver="no-such-solver"), pencilsat.SolverError, "not found"),
        (lambda: KAKURO.solve(time_out=1), TypeError, "no option time_out"),
        (lambda: Puzzle(str(EXAMPLES[0])), pencilsat.InputError, "use pencilsat.read"),
        (lambda: KAKURO.check(KAKURO.solve()), TypeError, "not Solution"),
        (lambda: KAKURO.solve(max_clauses=-1), pencilsat.InputError, "max_clauses"),
        (lambda: KAKURO.count(0), pencilsat.InputError, "at least 1"),
        (lambda: KAKURO.check("1 2"), pencilsat.InputError, "line 1"),
        (lambda: KAKURO.encode("textbook"), pencilsat.InputError, "direct"),
        (lambda: KAKURO.encode(max_clauses=1), pencilsat.GaveUp, "max_clauses"),
        (lambda: pencilsat.generate("kakuro", 0), pencilsat.InputError, "size"),
        (lambda: pencilsat.generate("kakuro", "9x9"), TypeError, "rows, columns"),
        (lambda: pencilsat.generate("kakuro", 99), pencilsat.GaveUp, "2500 cells"),
    ],
)
def test_errors_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_puzzles_and_results_can_go_to_another_process():
    values = [KAKURO, KAKURO.solve(), KAKURO.explain(), TWO_ANSWERS.why()]
    assert pickle.loads(pickle.dumps(values)) == values


def test_a_title_that_may_name_a_variant_is_a_warning_if_the_puzzle_is_unique():
    with pytest.warns(pencilsat.PuzzleWarning, match="exactly one answer"):
        pencilsat.Puzzle("Nurikabe Pairs\n. . .\n. 1 .\n. . .", genre="nurikabe")
