"""What the Wi-Fi chip and its firmware can do."""

import re
from pathlib import Path

from companion.box import commands

FIRMWARE = "cyfmac43455-sdio.bin"  # the Pi 4's and the Pi 5's
NOT_YET_LOADED = Path("/run/table-companion-firmware")  # The installer leaves it, and a boot clears it.


class Radio:
    """Each answer is empty, or None, where the system does not say."""

    def __init__(self, run: commands.Run) -> None:
        self._run = run

    def firmware(self) -> str:
        """`standard` takes 7 to 10 phones, and `minimal` 19."""
        return self._find(r"^Value: .*-(\w+)\.bin$", "update-alternatives", "--query", FIRMWARE)

    def country(self) -> str:
        return self._find(r"^country (\w\w)", "iw", "reg", "get")

    def channel(self) -> str:
        return self._find(r"channel (\d+)", "iw", "dev")

    def lacks_wpa3(self) -> bool | None:
        done = self._run(["iw", "phy"], 10)
        return not re.search(r"supports SAE|SAE_OFFLOAD\b", done.output) if done.ok else None

    def _find(self, pattern: str, *command: str) -> str:
        found = re.search(pattern, self._run(command, 10).output, re.M)
        return found[1] if found else ""
