#!/usr/bin/env bash
# Makes a short paper's tables and figures from nothing, in about five minutes.
#
#     examples/paper.sh [FOLDER [SECONDS FOR EACH RUN]]
#
# It needs pencilsat and clasp on the path, and `pip install exact`. Then `pdflatex paper` in the folder sets the paper.
set -euo pipefail
exact="python3 $(printf %q "$(cd "$(dirname "$0")" && pwd)/solve_opb_with_exact.py") {opb}"
limit=${2-10}
mkdir -p "${1-paper}"
cd "${1-paper}"

# Clause learning against cutting planes, on boards that one sum of all clues refutes.
pencilsat suite --family kakuro-rooms-changed:size=4x2,rooms=4..24:4 --count 2 --encoding compact,opb --out-dir counting
pencilsat bench counting --backend cadical --solver 'clasp {opb}' --solver "$exact" --timeout "$limit" \
  --format latex --plot counting.pdf --plot counting.csv >counting.tex

# With the holes in each row fixed, a larger square has fewer candidates in each, and soon no answer.
pencilsat sweep latin-square-mixed:holes=9..10,size=16..28 --count 20 --timeout "$limit" \
  --format latex --plot transition.pdf --plot transition.csv >transition.tex

pencilsat compare kakuro nurikabe --size 5..30:5 --timeout "$limit" --max-clauses 2000000 \
  --format latex --plot growth.pdf --plot growth.csv >growth.tex

{
  printf '%s\n' '\documentclass{article}' '\usepackage[margin=1.5cm]{geometry}' '\usepackage{graphicx}' '\begin{document}\scriptsize'
  for part in counting transition growth; do
    printf '\\input{%s}\\par\\includegraphics[width=\\linewidth,height=0.9\\textheight,keepaspectratio]{%s.pdf}\\clearpage\n' $part $part
  done
  printf '%s\n' '\end{document}'
} >paper.tex
