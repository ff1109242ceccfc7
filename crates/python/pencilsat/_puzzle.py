"""A puzzle, where it comes from, and what can be done to it."""

from __future__ import annotations

import json
import os
import warnings
from collections import Counter
from decimal import Decimal
from typing import TypeAlias, TypedDict, Unpack

from . import _native
from ._errors import InputError, PuzzleWarning
from ._formula import Formula
from ._results import (
    Answer,
    AnswerLike,
    Count,
    Diagnosis,
    Explanation,
    Hint,
    Solution,
    Step,
    Violation,
    cells_of,
    text_of,
)

Size: TypeAlias = int | tuple[int, int]
"""Rows and columns, or the side of a square."""


class SolverOptions(TypedDict, total=False):
    """The keywords of the methods that search. They are the command line's options."""

    timeout: float | None
    """In seconds, encoding included. There is none by default."""
    encoding: str
    """One of `Puzzle.encodings`. Parts may follow, as in `compact+amo=ladder`."""
    backend: str
    """One of `BACKENDS`."""
    solver: str
    """The command of an external DIMACS solver."""
    presolve: bool
    """Whether deduction comes before the SAT solver. It does by default."""
    rules: str
    """The hardest level of deduction: `basic`, `intermediate`, `advanced` or `trial`."""
    max_clauses: int
    """It gives up on a larger formula. The default is 20 million."""


class Puzzle:
    """A puzzle of any genre, from text in any notation or a puzz.link URL.

    `genre`, `size` and `across_first` settle what the text leaves open. A puzzle never changes. It
    prints in the standard form, and draws itself in a notebook.
    """

    __slots__ = ("_inner",)

    def __init__(
        self,
        text: str,
        *,
        genre: str | None = None,
        size: Size | None = None,
        across_first: bool = False,
    ) -> None:
        self._inner, doubts = _native.Reader(genre, _shape(size), across_first).parse(text)
        for message in doubts:
            warnings.warn(message, PuzzleWarning, stacklevel=2)

    @classmethod
    def _of(cls, inner: _native.Puzzle) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._inner = inner
        return puzzle

    def __str__(self) -> str:
        return self._inner.text()

    def __repr__(self) -> str:
        return "<Puzzle: {}, {}x{}>".format(self.genre, *self.size)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[type[Puzzle], tuple[str]]:
        return Puzzle, (str(self),)

    @property
    def genre(self) -> str:
        """One of `GENRES`."""
        return self._inner.genre()

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and columns, without any margins."""
        return self._inner.size()

    @property
    def encodings(self) -> list[str]:
        """The names of its genre's encodings, the default first."""
        return self._inner.encodings()

    @property
    def parts(self) -> dict[str, list[str]]:
        """The parts of `compact` that can be chosen, each with its choices."""
        return dict(self._inner.parts())

    def url(self) -> str:
        """The URL that opens it on puzz.link. It raises `InputError` if that has no way to."""
        return self._inner.url()

    def svg(self) -> str:
        """The blank board as an SVG document."""
        return self._inner.svg([])

    _repr_svg_ = svg

    def solve(self, *, first: bool = False, **options: Unpack[SolverOptions]) -> Solution:
        """Finds an answer and, unless `first` is set, settles whether it is the only one.

        Running out of time raises nothing: the status is then `solved` or `unknown`.
        """
        return Solution._of(self, json.loads(_native.Solver(**options).solve(self._inner, first)))

    def count(self, limit: int | None = None, **options: Unpack[SolverOptions]) -> Count:
        """Counts all answers, or up to `limit`. Out of time, the count is not `exact`."""
        found = _native.Solver(**options).count(self._inner, _positive("limit", limit))
        # int() refuses text of over 4,300 digits.
        record = json.loads(found, parse_int=Decimal)
        return Count(int(record["count"]), record["exact"], record.get("reason"))

    def answers(self, limit: int, **options: Unpack[SolverOptions]) -> list[Answer]:
        """All answers, or `limit` of them. It raises `GaveUp` rather than return fewer."""
        _positive("limit", limit)
        found = _native.Solver(**options).answers(self._inner, limit)
        return [Answer(self, rows) for rows in found]

    def check(self, answer: AnswerLike) -> list[Violation]:
        """Every rule that `answer` breaks. A right answer breaks none."""
        broken = json.loads(self._inner.check(text_of(answer)))
        return [Violation(one["rule"], one["message"], cells_of(one["cells"])) for one in broken]

    def why(self, **options: Unpack[SolverOptions]) -> Diagnosis | None:
        """What keeps it from having exactly one answer, or `None` if it has that."""
        found = _native.Solver(**options).why(self._inner)
        if found is None:
            return None
        record, text, svg = json.loads(found[0]), found[1], found[2]
        return Diagnosis(text.rstrip(), cells_of(record["cells"]), record["reason"], svg)

    def explain(
        self,
        *,
        first: bool = False,
        rules: str = "trial",
        max_steps: int = 100_000,
        timeout: float | None = None,
    ) -> Explanation:
        """Solves by deduction with the `rules` up to that level, and names each step."""
        solver = _native.Solver(rules=rules, timeout=timeout)
        found, told = solver.explain(self._inner, first, max_steps)
        record, steps = json.loads(found), [Step._of(json.loads(step)) for step in told]
        return Explanation(steps, Solution._of(self, record), record["grade"])

    def grade(self, *, timeout: float | None = None) -> str:
        """The weakest level of rules that settles it without a guess, or else `guessing`."""
        return _native.Solver(timeout=timeout).grade(self._inner)

    def hint(self, notes: AnswerLike | None = None, *, timeout: float | None = None) -> Hint:
        """The next step, or the mistake. `notes` are answer text with `?` for each open cell."""
        text = None if notes is None else text_of(notes)
        record = json.loads(_native.Solver(timeout=timeout).hint(self._inner, text))
        step = Step._of(record["step"]) if "step" in record else None
        preparation = [Step._of(earlier) for earlier in record.get("preparation", [])]
        return Hint(record["hint"], record["text"], cells_of(record["cells"]), step, preparation)

    def encode(
        self,
        encoding: str = "compact",
        *,
        presolve: bool = False,
        max_clauses: int | None = None,
        timeout: float | None = None,
    ) -> Formula:
        """The formula whose models are its answers. With `presolve`, deduction shrinks it first."""
        solver = _native.Solver(
            encoding=encoding, presolve=presolve, max_clauses=max_clauses, timeout=timeout
        )
        return Formula(self, solver)


def read(
    path: str | os.PathLike[str],
    *,
    genre: str | None = None,
    size: Size | None = None,
    across_first: bool = False,
) -> dict[str, Puzzle]:
    """The puzzles of a file by their ids. It may be a collection, a workbook, or compressed.

    A bad puzzle raises `InputError`. An id that comes again gets its number, as in `a#2`.
    """
    puzzles: dict[str, Puzzle] = {}
    seen: Counter[str] = Counter()
    for name, (inner, doubts) in _native.Reader(genre, _shape(size), across_first).read(path):
        key = name
        while key in puzzles:
            seen[name] += 1
            key = f"{name}#{seen[name] + 1}"
        puzzles[key] = Puzzle._of(inner)
        for message in doubts:
            warnings.warn(f"{name}: {message}", PuzzleWarning, stacklevel=2)
    return puzzles


def generate(
    genre: str,
    size: Size | None = None,
    *,
    difficulty: str | None = None,
    seed: int = 1,
    number: int = 1,
    timeout: float | None = None,
) -> Puzzle:
    """A puzzle with exactly one answer: the one with this `number` in the series of a `seed`.

    `difficulty` is `easy`, `medium`, `hard`, `expert` or `extreme`. It raises `GaveUp` if no such
    puzzle is found.
    """
    _positive("number", number)
    made = _native.Solver(timeout=timeout).generate(genre, _shape(size), difficulty, seed, number)
    return Puzzle._of(made)


def _shape(size: Size | None) -> tuple[int, int] | None:
    if size is None:
        return None
    if isinstance(size, str):
        raise TypeError(f"a size is a number or (rows, columns), not {size!r}")
    rows, columns = size if isinstance(size, tuple | list) else (size, size)
    _positive("size", min(rows, columns))
    return rows, columns


def _positive(name: str, number: int | None) -> int | None:
    if number is not None and number < 1:
        raise InputError(f"{name} must be at least 1, not {number}")
    return number
