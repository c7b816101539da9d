"""The memory that the largest accepted picture of each kind takes, and how fast a JPEG is decoded.

    python -m benchmarks.decoding [--folder DIR] [KIND...]

Making the pictures takes minutes and several GB. With --folder they are kept for the next run.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pillow_heif
import psutil
from PIL import Image

from vision.decoding import MAX_MEMORY, most_pixels, opened
from vision.photograph import decode_photograph

_QUICK_HEIC = {"enc_params": {"preset": "ultrafast"}}
KINDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "jpeg": ("JPEG", "RGB", {}),
    "jpeg-progressive": ("JPEG", "RGB", {"progressive": True, "subsampling": 0}),
    "jpeg-progressive-cmyk": ("JPEG", "CMYK", {"progressive": True}),
    "png-alpha": ("PNG", "RGBA", {"compress_level": 1}),
    "png-animated": ("PNG", "RGBA", {"compress_level": 1, "save_all": True, "disposal": 1}),
    "gif": ("GIF", "P", {"transparency": 0}),
    "tiff": ("TIFF", "RGBA", {"compression": "tiff_adobe_deflate", "strip_size": 2**31 - 1}),
    "webp": ("WEBP", "RGB", {"method": 0}),
    "webp-lossless-alpha": ("WEBP", "RGBA", {"method": 0, "lossless": True, "quality": 0}),
    "avif": ("AVIF", "RGB", {"speed": 10}),
    "avif-444-alpha": ("AVIF", "RGBA", {"speed": 10, "subsampling": "4:4:4"}),
    "heic": ("HEIF", "RGB", _QUICK_HEIC),
    "heic-10-bit": ("HEIF", "RGB;16", _QUICK_HEIC),
    "heic-444-alpha": ("HEIF", "RGBA", {**_QUICK_HEIC, "chroma": 444}),
}
_ALLOWANCE = 50_000_000  # for the decoder's library, the file and the shrunken picture


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--peak-of", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.peak_of:
        print(_peak(args.peak_of.read_bytes()))
        return 0
    pillow_heif.register_heif_opener()
    with tempfile.TemporaryDirectory() as scratch:
        met = _speed(Path(scratch, "frame.jpg"))
        for kind in args.kinds or KINDS:
            path = (args.folder or Path(scratch)) / kind
            if not path.exists():
                _save(kind, path, _most_pixels(kind, Path(scratch, "small")))
            command = [sys.executable, "-m", "benchmarks.decoding", "--peak-of", str(path)]
            peak = int(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
            with Image.open(path) as file:
                print(f"{kind:22} {file.width * file.height / 1e6:3.0f} megapixels: {peak / 1e6:4.0f} MB")
            met &= peak <= MAX_MEMORY + _ALLOWANCE
    print(f"target: at most {(MAX_MEMORY + _ALLOWANCE) / 1e6:.0f} MB")
    return 0 if met else 1


def _speed(path: Path) -> bool:
    grain = np.random.default_rng(0).integers(0, 256, (308, 410, 3), np.uint8)
    Image.fromarray(grain).resize((1640, 1232)).save(path, quality=90)
    pairs = [
        (_time(lambda: cv2.imread(str(path))), _time(lambda: decode_photograph(path.read_bytes())))
        for _ in range(60)
    ]
    usual, ours = (1000 * statistics.median(column) for column in zip(*pairs, strict=True))
    print(f"a 1640 x 1232 JPEG: {ours:.1f} ms, {ours / usual:.2f} of cv2.imread's (target: 1.05)")
    return bool(ours <= 1.05 * usual)


def _time(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _most_pixels(kind: str, path: Path) -> int:
    _save(kind, path, 10_000)
    with opened(path.read_bytes()) as file:
        return most_pixels(file)


def _save(kind: str, path: Path, pixels: int) -> None:
    file_format, mode, options = KINDS[kind]
    height = int((pixels * 0.75) ** 0.5) // 8 * 8
    size = (pixels // height // 8 * 8, height)
    squares = Image.fromarray(np.random.default_rng(0).integers(0, 256, (30, 40, 4), np.uint8))
    picture = squares.convert(mode.partition(";")[0]).resize(size, Image.Resampling.NEAREST)
    if mode == "RGB;16":
        deep = np.asarray(picture).astype(np.uint16) * 257
        pillow_heif.from_bytes(mode, size, deep.tobytes()).save(path, **options)
    else:
        frames = [picture.rotate(180)] if options.get("save_all") else []
        picture.save(path, file_format, append_images=frames, **options)


def _peak(data: bytes) -> int:
    """Bytes above those in use before. Linux keeps an exact mark; elsewhere they are sampled."""
    process, done = psutil.Process(), threading.Event()
    seen = [before := process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.002):
            seen.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        decode_photograph(data)
    finally:
        done.set()
        watcher.join()
    if (status := Path("/proc/self/status")).exists():
        seen.append(1024 * int(status.read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0]))
    return int(max(seen) - before)


if __name__ == "__main__":
    sys.exit(main())
