"""A game is one folder, which uses the API alone, and whose loss costs only itself."""

import ast
import re
import sys
from importlib import import_module, metadata

import pytest

import companion.api
from companion.api import registry
from companion.base.errors import BadInput
from companion.box.checks import check_games
from companion.table import choices
from companion.testing.bench import Bench
from systemd.keep_games import keep_games
from tests.support.command import ROOT
from tests.support.games import GAME_IDS, cases, every_game
from tests.support.resistance import voting, won_by_the_cylons

LISTED = {
    f"companion.api.{name}": import_module(f"companion.api.{name}").__all__ for name in companion.api.__all__
}


def test_games_import_only_the_names_that_the_api_lists():
    unlisted = [
        f"{path.relative_to(ROOT)}: {node.module}.{name.name}"
        for folder in ("companion/games", "examples")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and re.match(r"companion\.(?!games)", node.module)
        for name in node.names
        if name.name not in {**LISTED, "companion.api": companion.api.__all__}.get(node.module, ())
    ]
    assert unlisted == []


def test_the_reference_has_every_listed_name():
    page = "".join(path.read_text() for path in (ROOT / "docs/api.md", *ROOT.glob("docs/api/*.md")))
    assert [
        name for names in LISTED.values() for name in names if not re.search(f"`@?{name}[`(]", page)
    ] == []


def test_nothing_outside_its_folder_names_a_game():
    named = re.compile(
        "|".join(re.sub("-", "[-_]" if game == "own-board" else ".", game) for game in GAME_IDS).join(
            (r"(?i)\b(", r")\b")
        )
    )
    sources = [
        path
        for folder in ("companion", "hardware", "systemd", "vision", "web")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js", ".sh", ".po")
        and path.parents[0].name != "idiomorph"
    ]
    outside = [path for path in sources if ROOT / "companion/games" not in path.parents]
    assert len(outside) > 100 and [str(path) for path in outside if named.search(path.read_text())] == []


@every_game
def test_a_page_loads_its_own_games_files_and_no_others(game, bench):
    bench.begin(cases(game).finished_record())
    phone = bench.client(bench.match.names[0])
    for path in ("/", "/screen", "/history/1"):
        files = set(re.findall(r'"(/static/games/[^"]+)"', phone.get(path).text))
        assert {file.split("/")[3] for file in files} == {bench.match.game.package}
        assert all(phone.get(file, buffered=True).status_code == 200 for file in files)


def test_no_template_is_handed_another_seats_view(bench, monkeypatch):
    bench.begin(voting())
    given, render = [], bench.app.jinja_env.template_class.render
    monkeypatch.setattr(
        bench.app.jinja_env.template_class,
        "render",
        lambda self, *values, **more: (
            given.append({**self.globals, **dict(*values, **more)}) or render(self, *values, **more)
        ),
    )
    assert "Cylon" in bench.page(0)
    secret = repr(bench.view(2))
    assert len(given) > 4 and any(repr(bench.view(0)) in repr(values) for values in given)
    assert not any(secret in repr(values) or values.keys() & {"g", "request", "config"} for values in given)


@pytest.fixture(params=["missing", "broken"])
def without_resistance(request, monkeypatch):
    """Call it to take the game away, as after a restart."""

    def take_away():
        found = {name: each for name, each in registry._entry_points().items() if name != "resistance"}
        if request.param == "broken":
            found["resistance"] = metadata.EntryPoint("resistance", "no_such_package:GAME", registry.GROUP)
        monkeypatch.setattr(registry, "_entry_points", lambda: found)
        monkeypatch.setattr(registry, "faults", {})
        registry._loaded.cache_clear()

    yield take_away
    registry._loaded.cache_clear()


def test_a_game_that_is_gone_is_reported_and_its_games_stay_listed_backed_up_and_restored(
    without_resistance, bench, tmp_path
):
    bench.begin(won_by_the_cylons()).begin(voting())
    story = bench.stored(1).story["en"]
    without_resistance()
    bench.restart()
    host = bench.client("Ana")
    assert "resistance" in host.get("/").text and "resistance" in host.get("/history").text
    assert story[0] in host.get("/history/1").text
    assert "resistance" in host.post("/game/resume", json={"id": 2}).json["error"]
    finding = check_games(bench.folder)
    assert finding.state != "good" and "resistance" in str(finding.detail)
    with pytest.raises(BadInput, match="resistance"):
        registry.find_game("resistance")
    with Bench(tmp_path / "other") as other:
        other.start("protocol-sit", 2)
        assert other.client("Ana").post("/restore", data=host.get("/backup.zip").data).status_code == 200
        assert other.stored(2).record == bench.stored(1).record
    assert bench.start("hacker", 4).match.game.id == "hacker"


def test_a_game_whose_routes_fail_is_left_out(bench, monkeypatch):
    monkeypatch.setattr(registry, "faults", {})
    monkeypatch.setitem(sys.modules, "companion.games.turing.routes", None)
    page = bench.start("protocol-sit", 2).client("Ana")
    page.post("/game/put-away")
    assert "Hacker" in page.get("/").text and "Turing" not in page.get("/").text
    assert "turing" in str(check_games(bench.folder).detail)


@pytest.mark.parametrize("name", ["kit.KIT", "teaching.TEACHING"])
def test_the_doctor_reports_a_file_that_loads_but_would_take_its_game_off_the_shelf(
    name, tmp_path, monkeypatch
):
    monkeypatch.setattr(registry, "faults", {})
    monkeypatch.setattr(f"companion.games.turing.{name}", None)
    finding = check_games(tmp_path)
    assert finding.state == "bad" and name.partition(".")[2] in str(finding.detail)


def test_an_upgrade_keeps_added_games_and_nothing_else(tmp_path):
    old, new = tmp_path / "old/lib/python3.11/site-packages", tmp_path / "new"
    for name, group in (
        ("kalah", registry.GROUP),
        ("table-companion", registry.GROUP),
        ("other", "console_scripts"),
    ):
        (about := old / f"{name}-1.dist-info").mkdir(parents=True)
        (old / f"{name}.py").write_text("GAME = 1")
        (about / "METADATA").write_text(
            f"Name: {name}\nVersion: 1\nRequires-Dist: table-companion\nRequires-Dist: dice>=2\n"
        )
        (about / "entry_points.txt").write_text(f"[{group}]\n{name} = {name}:GAME\n")
        (about / "RECORD").write_text(
            "".join(f"{path.relative_to(old)},,\n" for path in (old / f"{name}.py", *about.iterdir()))
        )
    assert keep_games(tmp_path / "old", new) == ["dice>=2"]
    [kept] = metadata.distributions(path=[str(new)])
    assert kept.entry_points.names == {"kalah"} and (new / "kalah.py").read_text() == "GAME = 1"


def test_the_lobby_outlasts_a_fault_in_the_game_that_is_chosen(bench, monkeypatch):
    page = bench.start("turing", 3).client("Ana")
    page.post("/game/put-away")
    monkeypatch.setattr(registry, "faults", {"turing": "ImportError: its kit.py, which loads late"})
    turings = {f'name="{choice.key}"' for choice, _value in bench.table.snapshot.choices}
    at_once = page.get("/").text
    assert 'id="next-protocol-sit"' in at_once and turings and not any(each in at_once for each in turings)
    bench.table.call(lambda: None)
    assert "its kit.py, which loads late" in page.get("/").text
    assert bench.table.evening.game == "protocol-sit"
    assert bench.table.snapshot.choices == choices.current(bench.table.evening, bench.table.parts.shelf)
    assert page.post("/game/choose", json={"game": "hacker"}).status_code == 200
