"""The routes of the shelf of floors."""

import pytest

from companion.games.dr2d.floorfile import parse_plan, write_plan
from tests.games.dr2d.cases import FLOORS
from tests.support.bench import seat_people


def drawn(name="Mine", first=".", **more):
    return {"name": name, "tiles": first + " ." * 11 + ("\n" + ". " * 12) * 11, **more}


@pytest.fixture
def phone(bench):
    bench.table.call(lambda: (seat_people(bench.table, ["Ana"]), bench.table.choose("dr2d", {})))
    return bench.client("Ana")


def test_the_check_names_the_tiles_at_fault(phone):
    found = phone.post("/dr2d/floors/check", json=drawn("", "A", walls=["12,1 W", "12,1 S"])).json
    assert found["faults"] == ["Tile 1,1: an actuator needs a next floor to bring in (“next”)."]
    assert ("[12,1]" in found["advice"][0], found["cutOff"]) == (True, [11])
    linked = phone.post("/dr2d/floors/check", json=drawn("Mine", "A", next="foundry")).json
    assert (linked["faults"], linked["advice"]) == ([], ["A game on this floor goes round Mine and Foundry."])


def test_a_saved_floor_is_offered_played_and_outlived_by_its_game(bench, phone):
    name = "<b>Usine</b> 工場"
    floor = phone.post("/dr2d/floors/save", json=drawn(name, "X")).json["id"]
    assert phone.post("/game/choose", json={"game": "dr2d", "chosen": {"floor": floor}}).status_code == 200
    assert phone.post("/game/start").status_code == 200
    assert phone.get(f"/dr2d/floors/{floor}.pdf?paper=letter").data.startswith(b"%PDF")
    assert parse_plan(phone.get(f"/dr2d/floors/{floor}.toml").text).name == name
    for path in ("/", "/dr2d/floors", f"/dr2d/editor?floor={floor}"):
        assert "<b>Usine" not in phone.get(path).text and "工場" in phone.get(path).text
    phone.post("/dr2d/floors/delete", json={"id": floor})
    assert phone.get(f"/dr2d/floors/{floor}.pdf").status_code == 404
    bench.restart()
    assert bench.state.position.floor.has("press") and "工場" in bench.page(0)


def test_a_file_is_imported_or_refused_by_name(phone):
    text = write_plan(FLOORS["foundry"])

    def upload(text):
        return phone.post("/dr2d/floors/import?name=mine.toml", data=text.encode("utf-16")).json

    assert "already a floor called “Foundry”" in upload(text)["error"]
    assert upload(text.replace("TR ", "TT ", 1).replace(" TR ", " TT "))["error"].startswith(
        "mine.toml: Tile 2,2"
    )
    assert upload(text.replace("Foundry", "Forge"))["id"] == "forge"


def test_a_faulty_file_on_the_shelf_is_reported_and_hides_nothing(bench, phone):
    folder = bench.table.gear.shelf.folder("dr2d")
    folder.mkdir(parents=True)
    (folder / "broken.toml").write_text("tiles = 3")
    page = phone.get("/dr2d/floors").text
    assert "broken.toml: " in page and "Foundry" in page
    assert "cannot be deleted" in phone.post("/dr2d/floors/delete", json={"id": "foundry"}).json["error"]
