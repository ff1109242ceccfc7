#!/usr/bin/env python3
"""Counts a puzzle's answers with Ganak: `pencilsat encode PUZZLE | count_with_ganak.py`."""

import sys

from pyganak import Counter  # type: ignore[import-not-found]


def main() -> None:
    counter = Counter()
    for words in map(str.split, sys.stdin):
        match words:
            case ["p", "cnf", variables, _]:
                counter.new_vars(int(variables) - counter.nof_vars())
            case ["c", "p", "show", *shown, "0"]:
                # Several models may differ only in helper variables, and be one answer.
                counter.set_sampling_set([int(variable) for variable in shown])
            case ["c", *_] | []:
                pass
            case [*literals, "0"]:
                counter.add_clause([int(literal) for literal in literals])
            case _:
                sys.exit(f"not a line of pencilsat's DIMACS: {' '.join(words)}")
    print(counter.count())


if __name__ == "__main__":
    main()
