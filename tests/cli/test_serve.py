import os
import signal
import socket
import sys

import psutil
import pytest

from tests.support.command import companion, serving
from tests.support.wire import send


def test_without_devices_it_says_so_serves_and_stops_cleanly(tmp_path):
    with serving(tmp_path) as (process, port):
        with send(port, "anyone", "/healthz") as health:
            assert health.status == 200
        said = ""
        while "No camera" not in said and (line := process.stdout.readline()):
            said += line
    assert "█" in said and "No pins" in said and "No camera" in said
    assert process.returncode == 0


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = companion("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path)
    assert done.returncode == 2 and done.stderr.startswith(f"Cannot listen on 127.0.0.1, port {port}")


@pytest.mark.parametrize("name", ["settings.toml", "map.toml"])
def test_a_faulty_file_is_named_with_its_line(tmp_path, name):
    (tmp_path / name).write_text("# mine\n\nthis is not TOML\n")
    board = ["--board", tmp_path / name] * (name == "map.toml")
    done = companion("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, *board)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2 and name in line and "line 3" in line.lower()


@pytest.mark.skipif(sys.platform != "linux", reason="signals one thread")
def test_it_stops_whichever_thread_is_handed_the_signal(tmp_path):
    with serving(tmp_path) as (process, _port):
        os.kill(psutil.Process(process.pid).threads()[-1].id, signal.SIGTERM)
        assert process.wait() == 0
