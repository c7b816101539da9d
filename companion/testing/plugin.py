"""The pytest plugin. It imports the rest late, since pytest loads it for every project in the environment."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

_FOR_EVERY_GAME = ["rules_tests", "table_tests", "seat_tests", "undo_tests", "speech_tests"]
_FOR_SECRETS = ["secret_tests"]
_FOR_TEACHING = ["teaching_tests"]

pytest.register_assert_rewrite(
    *(f"{__package__}.{name}" for name in _FOR_EVERY_GAME + _FOR_SECRETS + _FOR_TEACHING)
)


@pytest.fixture
def bench(tmp_path: Path) -> Iterator[Any]:
    from companion.testing.bench import Bench

    with Bench(tmp_path / "bench") as opened:
        yield opened


def pytest_pycollect_makeitem(collector: pytest.Module, name: str, obj: Any) -> pytest.Class | None:
    """Turns each `Cases` of a test file into a class of the inherited tests."""
    if type(obj).__module__ != "companion.api.testing":
        return None
    from companion.api.registry import has_file

    tests: dict[str, object] = {"cases": pytest.fixture(staticmethod(lambda: obj))}
    teaches = has_file(obj.game, "teaching")
    for part in _FOR_EVERY_GAME + _FOR_SECRETS * obj.game.has_secrets + _FOR_TEACHING * teaches:
        found = vars(import_module(f"{__package__}.{part}"))
        tests |= {each: staticmethod(test) for each, test in found.items() if each.startswith("test_")}
    setattr(collector.obj, title := f"Inherited_{name}", type(title, (), tests))
    return pytest.Class.from_parent(collector, name=title)
