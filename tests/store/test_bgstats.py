from datetime import datetime
from uuid import UUID

import pytest

from companion.testing.phones import post
from tests.support.plays import store
from tests.support.resistance import won_by_the_cylons


@pytest.fixture
def table(bench):
    bench.begin(won_by_the_cylons(), bots=[4])
    store(bench, {"Ana": 9, "Zoé": -4}, name="Golf", best="lowest", helped=["lesson"])
    store(bench, {"Ana": 3, "Zoe": 5}, name="golf", best="lowest", date="")
    return bench


def test_a_play_file_refers_only_to_what_it_lists(table):
    response = table.client("Bo").get("/history/plays.bgsplay")
    assert response.headers["Content-Disposition"].endswith(".bgsplay")
    file = response.get_json(force=True)
    players, games = ({each["id"]: each for each in file[kind]} for kind in ("players", "games"))
    assert players[file["userInfo"]["meRefId"]]["name"] == "Bo"
    assert [games[play["gameRefId"]]["name"] for play in file["plays"]] == [
        table.match.game.title,
        "Golf",
        "Golf",
    ]
    assert [(game["highestWins"], game["noPoints"]) for game in games.values()] == [
        (True, True),
        (False, False),
    ]
    teams, lesson, undated = file["plays"]
    assert [
        (players[each["playerRefId"]]["name"], each["role"], each["team"], each["winner"])
        for each in teams["playerScores"][3:]
    ] == [("Di", "Cylon", "1", True), ("Anonymous player", "Colonist", "0", False)]
    assert [(each["score"], each["rank"]) for each in lesson["playerScores"]] == [("9", 2), ("-4", 1)]
    assert (teams["ignored"], lesson["ignored"], lesson["playDate"]) == (False, True, "2026-11-06 20:30:00")
    assert datetime.strptime(undated["playDate"], "%Y-%m-%d %H:%M:%S").year == 1970
    uuids = [UUID(each["uuid"]) for kind in ("players", "games", "plays", "locations") for each in file[kind]]
    assert len(set(uuids)) == len(uuids)


def test_a_play_without_scores_does_not_hide_those_of_its_games_other_plays(table):
    store(table, {"Ana": 0, "Zoe": 0}, name="Golf")
    golf = table.client("Ana").get("/history/plays.json").json["games"][1]
    assert (golf["name"], golf["highestWins"], golf["noPoints"]) == ("Golf", False, False)


def test_a_play_keeps_its_uuid_so_that_the_app_takes_it_once(table):
    def uuids():
        return [play["uuid"] for play in table.client("Ana").get("/history/plays.json").json["plays"]]

    before = uuids()
    post(table, "Ana", "/history/delete", id=1)
    post(table, "Ana", "/regulars/merge", gone="zoe", kept="zoé")
    assert uuids() == before[1:]
