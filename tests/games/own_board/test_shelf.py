"""Boards on the shelf, in files and in backups, and on the command line."""

import json
import sys

import pytest
from msgspec.structs import replace

from companion.api.rules import BadInput
from companion.cli import main
from companion.games.own_board import islands
from companion.games.own_board.boardfile import write_board
from companion.games.own_board.boardmap import MapRegion, check, digest, edition_of
from companion.games.own_board.library import Library
from companion.games.own_board.outlines import middle_of
from companion.testing.bench import Bench, seat_people
from tests.games.own_board.photos import POSITION, jpeg, ours, photograph, shelved


def library(bench):
    return Library(bench.folder / "shelf/own-board")


def square(name, x, y, side=100):
    return MapRegion(name, "each", (1,), outline=((x, y), (x + side, y), (x + side, y + side), (x, y + side)))


def imported(bench, data):
    return bench.client("Ana").post("/own-board/boards/import?name=mine.json", data=data).json


def edited(change):
    written = json.loads(write_board(*shelved()))
    change(written)
    return json.dumps(written).encode()


@pytest.fixture
def table(bench):
    bench.table.call(lambda: seat_people(bench.table, ["Ana"]))
    return bench


def test_our_board_is_sound_and_stays_as_it_was_printed():
    check(islands.board())
    assert digest(repr(islands.artwork()).encode()) == "c077f5718e2b9ad52fbc"


def test_an_export_is_the_same_board_on_another_box_however_it_was_saved(table):
    library(table).save(*shelved())
    exported = table.client("Ana").get(f"/own-board/boards/{edition_of(shelved()[0])}.json").text
    table.client("Ana").post("/own-board/boards/delete", json={"id": edition_of(shelved()[0])})
    assert not list((table.folder / "shelf").rglob("*.*"))
    for data in (exported.encode(), exported.replace("\n", "\r\n").encode("utf-16")):
        assert imported(table, data)["message"] == "“Isles” is on the shelf."
    assert library(table).boards == [shelved()[0]] and library(table).picture(shelved()[0]) == shelved()[1]
    other = edited(lambda board: board["regions"].pop())
    for _twice in range(2):
        assert "this one is “Isles 2”" in imported(table, other)["message"]
    assert [board.name for board in library(table).boards] == ["Isles", "Isles 2"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda b: b.update(format=2), "It is in format 2, and this version reads format 1."),
        (lambda b: b.pop("game"), "not a board"),
        (lambda b: b.update(picture=b["picture"][:9000]), "picture is damaged"),
        (lambda b: b.update(picture="0" * 20), "picture is missing"),
        (lambda b: b.update(shape=[1000, 1000]), "does not have the board's `shape`"),
        (lambda b: b.update(length=569), "from 63 to 568"),
        (lambda b: b.update(name=" \u200b"), "Give the board a name"),
        (lambda b: b.update(regions=b["regions"][-1:] * 401), "at most 400 regions"),
        (lambda b: b["regions"][1].update(name=" ORVANE"), "Two regions are called “ORVANE”"),
        (
            lambda b: b["regions"][1].update(outline=b["regions"][0]["outline"]),
            "“Orvane” and “Tessel” overlap",
        ),
        (lambda b: b["regions"][7]["outline"].sort(), "The outline of “1” crosses itself"),
        (lambda b: b["regions"][7]["outline"][1].__setitem__(0, 900), "“1” lies outside the board"),
        (lambda b: b["regions"][7].update(points=[1, 2]), "takes one number of points"),
        (lambda b: b["colours"].append(b["colours"][0]), "Cubes 1 and 5 are one colour to the camera (red)"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(table, change, cause):
    error = imported(table, edited(change))["error"]
    assert error.startswith("mine.json: ") and cause in error and not library(table).boards


def test_neighbours_may_share_a_border_but_not_lie_in_each_other():
    def with_regions(*regions):
        return replace(shelved()[0], regions=regions)

    check(with_regions(square("a", 0, 0), square("b", 100, 0), square("c", 0, 95)))
    for other in (square("b", 85, 85), square("b", 40, 40, side=12)):
        with pytest.raises(BadInput, match="“a” and “b” overlap"):
            check(with_regions(square("a", 0, 0), other))


def test_a_horseshoes_label_is_on_it():
    x, y = middle_of(((0, 0), (30, 0), (30, 70), (70, 70), (70, 0), (100, 0), (100, 100), (0, 100)))
    assert not (30 <= x <= 70 and y <= 70)


def test_editing_or_deleting_a_board_changes_no_game_on_it(bench):
    board, picture = shelved()
    library(bench).save(board, picture)
    bench.start("own-board", 2, mode="board:isles")
    bench.move(0, {"do": "score", "cubes": {"Orvane": [2, 1]}})
    other = jpeg(ours().picture[::-1])
    changed = replace(board, picture=digest(other), regions=(square("Orvane", 0, 0),))
    library(bench).save(changed, other, replacing=edition_of(board))
    assert library(bench).boards == [changed]
    library(bench).delete(edition_of(*library(bench).boards))
    bench.restart()
    assert len(bench.camera.sheets[0].layout.cells) == 17
    bench.move(0, {"do": "score", "cubes": {"Orvane": [0, 1]}})
    bench.move(0, {"do": "end"})
    assert tuple(bench.stored(1).summary.result.scores) == (6, 9)
    addresses = [f"/own-board/pictures/{each.picture}.jpg" for each in (board, changed)]
    assert addresses[0] in bench.page(0)
    assert [bench.client().get(address).status_code for address in addresses] == [200, 404]


def test_a_play_counts_under_its_boards_name(bench):
    library(bench).save(*shelved())
    bench.start("own-board", 2, mode="board:isles")
    bench.move(0, {"do": "score", "cubes": {"Orvane": [2, 1]}})
    bench.move(0, {"do": "end"})
    phone, plays = bench.client("Ana"), bench.database.plays()
    assert [game["name"] for game in phone.get("/history/plays.json").get_json(force=True)["games"]] == [
        "Isles"
    ]
    assert "Isles" in phone.get("/history").text and "Isles" in phone.get("/history/games.csv").text
    assert [plays.title(plays.by_game[key][0]) for key in plays.ratings] == ["Isles"]


def test_a_backups_boards_join_the_shelf_once_and_replace_none(table, tmp_path):
    library(table).save(*shelved())
    backup = table.client("Ana").get("/backup.zip").data
    with Bench(tmp_path / "other") as other:
        own = replace(shelved()[0], regions=(square("a", 0, 0),), picture=digest(picture := photograph()))
        library(other).save(own, picture)
        other.start("own-board", 2)
        for _twice in range(2):
            assert other.client("Ana").post("/restore", data=backup).status_code == 200
        assert library(other).boards == [own, replace(shelved()[0], name="Isles 2")]
        assert library(other).picture(shelved()[0]) == shelved()[1]


def test_a_damaged_file_on_the_shelf_is_named_and_costs_only_itself(table):
    library(table).save(*shelved())
    (table.folder / "shelf/own-board/torn.json").write_text('{"format": 1, "ga')
    page = table.client("Ana").get("/own-board/boards").text
    assert "torn.json: Line 1 is not valid JSON" in page and 'data-board="Isles"' in page


def test_the_commands_print_a_board_and_read_it_by_either_file(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *map(str, arguments), "--data", str(tmp_path)])
        with pytest.raises(SystemExit) as ended:
            main()
        assert not ended.value.code
        return capsys.readouterr().out

    board, picture = shelved()
    (file := tmp_path / "Isles.board.json").write_bytes(
        write_board(replace(board, name="群岛", length=290), picture)
    )
    (photo := tmp_path / "table.jpg").write_bytes(photograph(POSITION))
    run("print", "own-board", "--board", file, "--out", tmp_path)
    for sheets in (file, tmp_path / "own-board.sheets.json"):
        line = json.loads(run("read", photo, "--sheets", sheets, "--colours", "red,blue,yellow"))
        assert (line["sheet"], line["unsure"]) == ("own-board/群岛", [])
        assert sorted(f"{cube['cell']} {cube['colour']}" for cube in line["cubes"]) == [
            *("3 red", "Calmara blue", "Calmara yellow", "Orvane blue", "Orvane red", "Orvane red")
        ]
