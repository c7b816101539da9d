"""Plays an evening on this computer, by the command and HTTP: python scripts/check-laptop.py [COMMAND...]

COMMAND is `companion` unless another is given, such as `wine companion.exe`.
"""

import html
import io
import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pypdfium2

COMMAND = sys.argv[1:] or ["companion"]
DATA = "soirée 🎲"
PIPES: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
# One of these answers each of Résistance's questions.
ANSWERS = [
    {"do": "ready"},
    {"do": "vote", "yes": True},
    {"do": "mission", "success": True},
    *({"do": "propose", "squad": list(range(size))} for size in (2, 3)),
]


def companion(*arguments: str, status: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run([*COMMAND, *arguments], encoding="utf-8", **PIPES)
    assert done.returncode in status and "Traceback" not in done.stdout, done.stdout
    return str(done.stdout)


def until(holds: Callable[[], object]) -> None:
    end = time.monotonic() + 600
    while not holds():
        assert time.monotonic() < end, "It never came to that."
        time.sleep(0.5)


class Phone:
    def __init__(self, port: int) -> None:
        self._port = port

    def send(self, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=300)) as line:
            line.request("GET" if body is None else "POST", path, body, {"Cookie": f"phone={'a' * 43}"})
            response = line.getresponse()
            return response.status, response.read()

    def post(self, path: str, /, **body: Any) -> None:
        answer = self.send(path, json.dumps(body).encode())
        assert answer[0] == 200, (path, answer)

    def page(self, path: str = "/") -> str:
        return html.unescape(self.send(path)[1].decode())

    def answer(self) -> bool:
        [(seat, prompt)] = re.findall(r'data-seat="(\w+)" data-prompt="([^"]*)"', self.page())
        bodies = (json.dumps({"seat": int(seat), "prompt": prompt, "move": move}) for move in ANSWERS)
        return any(self.send("/move", body.encode())[0] == 200 for body in bodies)


@contextmanager
def table(data: str) -> Iterator[Phone]:
    """It ends by being killed, as when a battery runs out."""
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data]
    process = subprocess.Popen(command, encoding="utf-8", **PIPES)
    try:
        assert process.stdout
        said = ""
        while not re.search("camera:", said, re.I):
            said += (line := process.stdout.readline())
            assert line, said
        threading.Thread(target=sys.stdout.writelines, args=[process.stdout], daemon=True).start()
        yield Phone(int(re.findall(r":(\d+)/", said)[0]))
    finally:
        process.kill()
        process.wait()


def evening() -> Iterator[str]:
    companion("print", "protocol-sit", "--out", DATA)
    with closing(pypdfium2.PdfDocument(Path(DATA, "protocol-sit.pdf"))) as pdf:
        pdf[0].render(scale=2).to_pil().convert("RGB").save(photo := io.BytesIO(), "JPEG", quality=90)
    Path(DATA, "table.jpg").write_bytes(photo.getvalue())
    assert json.loads(companion("read", f"{DATA}/table.jpg"))["sheet"] == "protocol-sit/standard"
    companion("card", "--out", DATA)
    yield "print, read and card"

    with table(DATA) as ana:
        assert "Another companion" in companion(
            "serve", "--host", "127.0.0.1", "--port", "0", "--data", DATA, status=(2,)
        )
        ana.post("/join", name="Zoé")
        assert "No buttons are connected" in ana.page()
        ana.post("/box/keys", down=[])
        until(lambda: "No buttons are connected" not in ana.page())
        assert ana.send("/print/dr2d.pdf")[1].startswith(b"%PDF")
        yield "serve, its keys and a PDF"
        for _bot in range(4):
            ana.post("/people/bot")
        ana.post("/game/choose", game="resistance")
        ana.post("/game/start")
        for _move in range(2):
            until(ana.answer)
    with table(DATA) as ana:
        until(lambda: not ana.answer() and 'id="result"' in ana.page())
        yield "a game with bots, through a kill"
        ana.post("/game/put-away")
        backup = ana.send("/backup.zip")[1]
    with table("other") as ana:
        ana.post("/join", name="Zoé")
        assert b"Added 1 game" in ana.send("/restore", backup)[1]
        yield "a backup, restored on another table"
        ana.post("/people/bot")
        ana.post("/game/choose", game="protocol-sit")
        ana.post("/game/start")
        assert (answer := ana.send("/photo", photo.getvalue() + bytes(1_000_000)))[0] == 200, answer
        yield "a phone's photograph"
    said = companion("doctor", "--no-ask", "--data", DATA, status=(0, 1))
    assert "ms a picture" in said, said
    yield f"doctor\n\n{said}"


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
    for step in evening():
        print(f"ok  {step}", flush=True)
