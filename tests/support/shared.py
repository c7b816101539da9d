"""Test data that has no licence to ship, and is kept beside the checkout."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared_file(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"{name} cannot be redistributed, and is not beside this checkout")
    return path
