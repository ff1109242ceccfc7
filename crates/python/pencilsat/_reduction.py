from __future__ import annotations

from collections.abc import Iterable

from . import _native
from ._arguments import AnswerLike, text_of, whole
from ._puzzle import Puzzle


class Reduction:
    """A formula as a `puzzle` with one answer for each model, as `reduce` returns it."""

    def __init__(self, inner: _native.Reduction) -> None:
        self._inner = inner
        self.puzzle = Puzzle._of(inner.puzzle())

    def __repr__(self) -> str:
        return "<Reduction: {}, {}x{}>".format(self.puzzle.genre, *self.puzzle.size)

    def model(self, answer: AnswerLike) -> list[int]:
        """The true literal of each variable. The answer and the model are both checked."""
        return self._inner.model(text_of(answer))

    def svg(self, answer: AnswerLike | None = None) -> str:
        """The board with its variables, wires and clauses, and the signals of any `answer`."""
        return self._inner.svg(None if answer is None else text_of(answer))

    def _repr_svg_(self) -> str:
        return self.svg()


def reduce(
    clauses: Iterable[Iterable[int]],
    to: str | None = None,
    *,
    problem: str = "sat",
    variables: int = 0,
) -> Reduction:
    """Poses a formula as a `knossos` or a `choco-banana`.

    For the `problem` `sat`, a literal of each clause must hold. For `one-in-three`, a clause has
    three positive literals, and exactly one must. Give the number of `variables` if the last ones
    are in no clause.
    """
    listed = [list(clause) for clause in clauses]
    whole("a variable", max((abs(one) for clause in listed for one in clause), default=0), 0, 31)
    return Reduction(_native.Reduction(problem, listed, whole("variables", variables, 0, 31), to))
