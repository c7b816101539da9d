"""The `companion` command, as people run it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMPANION = [sys.executable, "-m", "companion"]


def companion(*arguments):
    return subprocess.run(
        [*COMPANION, *map(str, arguments)], capture_output=True, text=True, cwd=ROOT, check=False
    )


@contextmanager
def serving(data, wrapper=()):
    """`companion serve` with no devices. Yields the process and its port."""
    data.mkdir(exist_ok=True)
    (data / "settings.toml").write_text('camera = "none"\n')
    command = [*wrapper, *COMPANION, "serve", "--host", "127.0.0.1", "--port", "0", "--data", str(data)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=ROOT, start_new_session=True
    ) as process:
        try:
            yield process, int(re.search(r":(\d+)/", process.stdout.readline())[1])
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
            process.communicate()
