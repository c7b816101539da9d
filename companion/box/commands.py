"""Runs the system's programs. Arguments go as a list, never through a shell."""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Done:
    status: int
    output: str = ""
    error: str = ""

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def cause(self) -> str:
        lines = self.error.strip().splitlines() or [f"status {self.status}"]
        return lines[0].removeprefix("Error: ").rstrip(".")[:200]


Run: TypeAlias = Callable[[Sequence[str], float], Done]


def run(command: Sequence[str], timeout: float) -> Done:
    # Without NOTIFY_SOCKET, or systemctl would report to systemd in the service's name.
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    environment.pop("NOTIFY_SOCKET", None)
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            env=environment,
        )
    except subprocess.TimeoutExpired:  # Its own message would show the arguments, and so a password.
        return Done(124, error=f"{command[0]} did not answer")
    except OSError as error:
        return Done(127, error=f"{command[0]}: {error.strerror}")
    return Done(done.returncode, done.stdout, done.stderr)


def installed() -> bool:
    """Whether this is the box's own service. A laptop's power and Wi-Fi are never ours to touch."""
    return os.environ.get("COMPANION_BOX") == "1"
