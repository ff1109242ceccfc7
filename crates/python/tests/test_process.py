"""Threads, Ctrl-C and the command. The time limits only keep a failure from hanging."""

import os
import signal
import subprocess
import sys
import threading
import urllib.request

import pytest
from conftest import PROGRAM, TWO_ANSWERS, command, endless

import pencilsat


@pytest.mark.parametrize(
    "work",
    [
        lambda: endless().solve(),
        lambda: endless().solve(presolve=False),
        lambda: endless().count(),
        lambda: endless().explain(max_steps=10**9),
        lambda: pencilsat.generate("nurikabe", 50),
        lambda: pencilsat.compare(endless(), encodings="compact", timeout=1000),
    ],
)
@pytest.mark.filterwarnings("error")
def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_work(work):
    # The timer is Python, so it fires only if the work has let go of the GIL.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert TWO_ANSWERS.solve().status == "multiple"


def test_the_command_has_the_programs_output_and_status():
    assert command("--version") == f"pencilsat {pencilsat.__version__}\n"
    for text, status in [("nurikabe\n1 .", 0), ("nurikabe\n. 1 .", 1), ("nurikabe\n%", 2)]:
        words = [sys.executable, "-P", "-m", "pencilsat", "solve", "-"]
        ran = subprocess.run(words, input=text, capture_output=True, text=True, check=False)
        assert ran.returncode == status, ran.stderr


def test_the_command_serves_the_page_until_ctrl_c():
    with subprocess.Popen([PROGRAM, "play", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().strip()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<title>pencilsat" in direct.open(url, timeout=60).read()
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == -signal.SIGINT
        finally:
            server.kill()
