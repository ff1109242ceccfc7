"""A puzzle, where it comes from, and what can be done to it."""

from __future__ import annotations

import json
import os
import warnings
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Literal, Unpack

from . import _native
from ._arguments import AnswerLike, Size, SolverOptions, shape_of, solver_with, text_of, whole
from ._errors import GaveUp, InputError, PuzzleWarning
from ._formula import Formula
from ._results import (
    Answer,
    Count,
    Diagnosis,
    Explanation,
    Hint,
    Solution,
    Step,
    Violation,
    cells_of,
)
from ._rule_file import GenreLike, RuleFile, native_genre


class Puzzle:
    """A puzzle of any genre, from text in any notation or a puzz.link URL.

    The keywords settle what the text leaves open. A puzzle never changes. It prints in the standard
    form, and draws itself in a notebook.
    """

    __slots__ = ("_inner",)

    def __init__(
        self,
        text: str,
        *,
        genre: GenreLike | None = None,
        size: Size | None = None,
        across_first: bool = False,
        clues_first: Literal["rows", "columns"] | None = None,
        empty: str | None = None,
        plain_rules: bool = False,
    ) -> None:
        if isinstance(text, os.PathLike) or (isinstance(text, str) and os.path.isfile(text)):
            raise InputError(f"expected a puzzle's text; for the file {text}, use pencilsat.read")
        reader = _native.Reader(
            native_genre(genre), shape_of(size), across_first, clues_first, empty, plain_rules
        )
        self._inner, doubts = reader.parse(text)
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
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (str(self), self.rule_file) == (str(other), other.rule_file)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Callable[[str], Puzzle], tuple[str]]:
        file = self.rule_file
        return Puzzle if file is None else partial(Puzzle, genre=file), (str(self),)

    @property
    def genre(self) -> str:
        """One of `GENRES`, or the name that its rule file gives."""
        return self._inner.genre()

    @property
    def rule_file(self) -> RuleFile | None:
        """The rule file that it was read under, if any."""
        inner = self._inner.rule_file()
        return None if inner is None else RuleFile._of(inner)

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
        return Solution._of(self, json.loads(solver_with(options).solve(self._inner, first)))

    def count(self, limit: int | None = None, **options: Unpack[SolverOptions]) -> Count:
        """The number of answers, or `limit` if that is less. Out of time, it raises `GaveUp`."""
        limit = None if limit is None else whole("limit", limit, 1)
        # int() refuses text of over 4,300 digits.
        record = json.loads(solver_with(options).count(self._inner, limit), parse_int=Decimal)
        if "reason" in record:
            raise GaveUp(f"{record['reason']}, with {record['count']} answers found")
        return Count._of(record)

    def answers(self, limit: int | None = None, **options: Unpack[SolverOptions]) -> list[Answer]:
        """All answers, or `limit` of them. It raises `GaveUp` rather than return fewer."""
        most = 2**64 - 1 if limit is None else whole("limit", limit, 1)
        found = solver_with(options).answers(self._inner, most)
        return [Answer(self, tuple(rows)) for rows in found]

    def check(self, answer: AnswerLike) -> list[Violation]:
        """Every rule that `answer` breaks. A right answer breaks none."""
        broken = json.loads(self._inner.check(text_of(answer)))
        return [Violation(one["rule"], one["message"], cells_of(one["cells"])) for one in broken]

    def why(self, **options: Unpack[SolverOptions]) -> Diagnosis | None:
        """What keeps it from having exactly one answer, or `None` if it has that."""
        found = solver_with(options).why(self._inner)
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
        found, told = solver.explain(self._inner, first, whole("max_steps", max_steps))
        record, steps = json.loads(found), [Step._of(json.loads(step)) for step in told]
        return Explanation(steps, Solution._of(self, record), record["grade"])

    def grade(self, *, timeout: float | None = None) -> str:
        """The weakest level of rules that settles it without a guess, or else `guessing`."""
        return _native.Solver(timeout=timeout).grade(self._inner)

    def difficulty(self, *, timeout: float | None = None) -> float:
        """A number from 1 to 6. Its whole part is the grade, and the rest ranks within that."""
        return _native.Solver(timeout=timeout).difficulty(self._inner)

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
        options = SolverOptions(
            encoding=encoding, presolve=presolve, max_clauses=max_clauses, timeout=timeout
        )
        return Formula(self, solver_with(options))


def read(
    path: str | os.PathLike[str],
    *,
    genre: GenreLike | None = None,
    size: Size | None = None,
    across_first: bool = False,
    clues_first: Literal["rows", "columns"] | None = None,
    empty: str | None = None,
    plain_rules: bool = False,
) -> dict[str, Puzzle]:
    """The puzzles of a file by their ids. It may be a collection, a workbook, or compressed.

    A bad puzzle raises `InputError`. An id that comes again gets its number, as in `a#2`.
    """
    puzzles: dict[str, Puzzle] = {}
    seen: Counter[str] = Counter()
    os.stat(path)  # For an OSError that has the file's name and the errno.
    reader = _native.Reader(
        native_genre(genre), shape_of(size), across_first, clues_first, empty, plain_rules
    )
    for name, (inner, doubts) in reader.read(path):
        key = name
        while key in puzzles:
            seen[name] += 1
            key = f"{name}#{seen[name] + 1}"
        puzzles[key] = Puzzle._of(inner)
        for message in doubts:
            warnings.warn(f"{name}: {message}", PuzzleWarning, stacklevel=2)
    return puzzles


def generate(
    genre: GenreLike,
    size: Size | None = None,
    *,
    difficulty: str | None = None,
    symmetric: str | None = None,
    seed: int = 1,
    number: int = 1,
    timeout: float | None = None,
) -> Puzzle:
    """A puzzle with exactly one answer: the one with this `number` in the series of a `seed`.

    `difficulty` is `easy`, `medium`, `hard`, `expert` or `extreme`, and `symmetric` a symmetry of
    the clues' places, such as `half-turn`. It raises `GaveUp` if no such puzzle is found.
    """
    whole("seed", seed)
    whole("number", number, 1)
    made = _native.Solver(timeout=timeout).generate(
        native_genre(genre), shape_of(size), (difficulty, symmetric), seed, number
    )
    return Puzzle._of(made)
