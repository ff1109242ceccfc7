import subprocess
import sysconfig
from pathlib import Path

from pencilsat import Puzzle

ROOT = Path(__file__).parents[3]
EXAMPLES = sorted((ROOT / "examples/puzzles").iterdir())
PROGRAM = Path(sysconfig.get_path("scripts")) / "pencilsat"
TWO_ANSWERS = Puzzle("nurikabe\n2 .\n. .")


def command(*words):
    return subprocess.run([PROGRAM, *words], capture_output=True, text=True, check=True).stdout


def endless():
    rows = [["."] * 40 for _ in range(40)]
    rows[3][3], rows[20][9], rows[30][30], rows[8][33] = "400", "90", "400", "300"
    return Puzzle("\n".join(" ".join(row) for row in rows), genre="nurikabe")
