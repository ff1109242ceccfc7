#!/usr/bin/env python3
"""A Kakuro encoder from outside: puzzle text in, DIMACS with `c slot` comments out.

    pencilsat compare --encoder 'python3 examples/kakuro_encoder.py' examples/puzzles/kakuro.txt

x(c, d) says that cell c holds digit d, and s(T) that a run holds the set of digits T:

    exactly one x(c, d) for each cell,    at most one x(c, d) for each run and digit
    some s(T) for each run,               s(T) -> not x(c, d) for d outside T
"""

import sys
from itertools import combinations, count, groupby
from operator import itemgetter

DIGITS = range(1, 10)

genre, *rows = (line.split() for line in sys.stdin if line.strip())
if genre != ["kakuro"]:
    sys.exit("this encoder knows only Kakuro")

grid = {(r, c): word for r, row in enumerate(rows, 1) for c, word in enumerate(row, 1)}
white = [cell for cell, word in grid.items() if "\\" not in word]
fresh = count(1)
x = {cell: {digit: next(fresh) for digit in DIGITS} for cell in white}
clauses: list[list[int]] = []


def at_most_one(literals: list[int]) -> None:
    clauses.extend([-a, -b] for a, b in combinations(literals, 2))


def encode_run(cells: list[tuple[int, int]], total: str) -> None:
    for digit in DIGITS:
        at_most_one([x[cell][digit] for cell in cells])
    if total:
        sets = {next(fresh): t for t in combinations(DIGITS, len(cells)) if sum(t) == int(total)}
        clauses.append(list(sets))
        for s, t in sets.items():
            clauses.extend([-s, -x[cell][d]] for cell in cells for d in DIGITS if d not in t)


for cell in white:
    clauses.append([x[cell][d] for d in DIGITS if grid[cell] in (".", str(d))])
    at_most_one(list(x[cell].values()))

# A black cell is `down\across`. Way 0 reads the columns, and way 1 the rows.
for way in (0, 1):
    line_of = itemgetter(1 - way)
    for _, line in groupby(sorted(grid, key=line_of), line_of):
        total = ""
        for is_white, stretch in groupby(line, lambda cell: cell in x):
            cells = list(stretch)
            if is_white:
                encode_run(cells, total)
            else:
                total = grid[cells[-1]].split("\\")[way]

for (r, c), options in x.items():
    print(f"c slot r{r}c{c}", *(f"{digit}:{literal}" for digit, literal in options.items()))
print("p cnf", next(fresh) - 1, len(clauses))
for clause in clauses:
    print(*clause, 0)
