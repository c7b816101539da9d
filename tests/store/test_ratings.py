import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from companion.store import deleted
from companion.store.bests import personal_bests
from companion.store.database import Database
from companion.store.ratings import Ratings
from companion.table.catching_up import CatchingUp
from companion.table.helped import has_played, mark_helped
from companion.testing.bench import Bench, play_at
from companion.testing.phones import join, post
from tests.store.test_damage import change
from tests.support.plays import ratings, store, words
from tests.support.resistance import five_players, won_by_the_cylons

HERE = Path(__file__).parent


def test_ratings_are_those_of_openskill(bench):
    model, rng = PlackettLuce(), Random(1)
    expected = {name: model.rating() for name in ("Ana", "Bo", "Cy", "Di")}
    for _ in range(12):
        scores = {name: rng.randrange(1, 4) for name in rng.sample(sorted(expected), rng.randint(2, 4))}
        store(bench, scores)
        rated = model.rate([[expected[name]] for name in scores], scores=list(scores.values()))
        expected |= {name: team[0] for name, team in zip(scores, rated, strict=True)}
        assert ratings(bench).items() <= {name: round(40 * r.mu) for name, r in expected.items()}.items()
    assert len(ratings(bench)) == 4


def test_the_smaller_side_is_not_taken_for_the_weaker(bench):
    for name, small_side in (("Won", 2), ("Lost", 0)):
        scores = {"Ana": 1, "Bo": 1, "Cy": 1, "Di": small_side, "Ed": small_side}
        store(bench, scores, name=name, teams=[0, 0, 0, 1, 1])
    won, lost = ratings(bench, "named/won"), ratings(bench, "named/lost")
    assert won["Di"] == won["Ed"] == lost["Ana"] > 1000 > won["Ana"] == lost["Di"]


def test_a_cooperative_table_rises_and_falls_together(bench):
    store(bench, {"Ana": 1, "Bo": 9}, name="Won", cooperative=True, ranks=[1, 1])
    store(bench, {"Ana": 1, "Bo": 9}, name="Lost", cooperative=True, ranks=[2, 2])
    won, lost = ratings(bench, "named/won"), ratings(bench, "named/lost")
    assert won["Ana"] == won["Bo"] > 1000 > lost["Ana"] == lost["Bo"]


@pytest.mark.parametrize("how", [{"bots": ["Cy"]}, {"helped": ["hint"]}, {"helped": ["lesson"]}])
def test_a_game_with_help_counts_as_a_play_and_for_no_rating_or_record(bench, how):
    store(bench, {"Ana": 9, "Bo": 2, "Cy": 1}, **how)
    plays = bench.database.plays()
    assert (ratings(bench), personal_bests(plays.by_player["ana"]), plays.feats) == ({}, [], {})
    assert plays.regulars["ana"].played == 1


def test_a_hint_outlasts_a_restart_an_undo_and_an_export(bench, tmp_path):
    table = bench.begin(five_players()).table
    table.call(lambda: mark_helped(table.tonight, "hint"))
    bench.restart()
    ana, moves = bench.table.evening.named("Ana"), won_by_the_cylons().moves
    assert not has_played(bench.database, ana, "resistance")
    for move in moves:
        play_at(bench.table, move)
    bench.match.take_back([len(moves) - 1])
    play_at(bench.table, moves[-1])
    assert has_played(bench.database, ana, "resistance") and ratings(bench, "resistance") == {}
    for path in ("/backup.zip", "/history/games.json"):
        with Bench(tmp_path / path[-3:]) as other:
            join(other, "Ana")
            other.client("Ana").post("/restore", data=bench.client("Ana").get(path).data)
            assert other.stored(1).summary.result == bench.stored(1).summary.result
            assert other.stored(1).record.helped == ["hint"]


def test_an_undo_takes_the_rating_back(bench):
    bench.begin(won_by_the_cylons())
    model = PlackettLuce()
    sides = model.rate([[model.rating() for _ in range(3)] for _ in range(2)])
    won, lost = (round(40 * side[0].mu) for side in sides)
    assert ratings(bench, "resistance") == {"Cy": won, "Di": won, "Ana": lost, "Bo": lost, "Ed": lost}
    bench.undo(4)
    bench.agree()
    assert not bench.match.over and ratings(bench, "resistance") == {}


def test_ratings_that_were_carried_on_equal_fresh_ones_after_any_change(bench):
    rng, numbers = Random(2), []
    for _ in range(40):
        if numbers and rng.random() < 0.4:
            with bench.database.write() as db:
                rng.choice([deleted.delete, deleted.bring_back])(db, rng.choice(numbers))
        else:
            numbers.append(store(bench, {name: rng.randrange(9) for name in rng.sample("ABCDE", 3)}))
        plays = bench.database.plays()
        assert not plays.all or plays.ratings["named/azul"].now == Ratings(plays.all).now
    assert not bench.database.is_damaged()


def test_a_game_has_one_name_however_it_was_typed(bench):
    for name in ("orleans", "Orléans", "ORLÉANS !", "Orléans", "Orléans 2"):
        store(bench, {"Ana": 2, "Bo": 1}, name=name)
    plays = bench.database.plays()
    assert [plays.title(play) for play in plays.all] == ["Orléans"] * 4 + ["Orléans 2"]
    assert len(plays.ratings["named/orleans"].history("ana")) == 4


def test_only_a_packages_whole_title_counts_as_that_game(bench):
    for name in ("protocol sit", "Résistance"):
        store(bench, {"Ana": 2, "Bo": 1}, name=name)
    assert list(bench.database.plays().by_game) == ["protocol-sit", "named/resistance"]


def test_a_game_whose_results_fail_still_ends_and_is_ranked_by_its_winners(bench, monkeypatch):
    monkeypatch.setattr("companion.games.resistance.results.results", lambda played: 1 / 0)
    bench.begin(won_by_the_cylons())
    assert bench.database.plays().all[0].ranks == [2, 2, 1, 1, 2]


def test_a_bad_bit_in_the_ranks_is_mended(tmp_path):
    with Bench(tmp_path) as bench:
        bench.begin(won_by_the_cylons()).database.back_up()
    change(tmp_path / "table.db", "UPDATE games SET result = replace(result, '[0,0,1,1,0]', '[0,0,1,1,1]')")
    with closing(Database(tmp_path)) as mended:
        assert mended.notice and mended.plays().all[0].teams == [0, 0, 1, 1, 0]


@pytest.mark.parametrize(
    ("database", "backup"),
    [
        ("released/0.1.0/data/table.db", "released/0.1.0/backup.zip"),
        ("format-2/table.db", "format-2/backup.zip"),
    ],
)
def test_older_games_get_their_sides_and_ratings_and_are_otherwise_unchanged(
    bench, tmp_path, database, backup
):
    (tmp_path / "old").mkdir()
    shutil.copy(HERE / database, tmp_path / "old")
    with Bench(tmp_path / "old") as old:
        before = [old.stored(play.summary.id) for play in old.database.plays().all]
        assert "Rating at Battlestar" in old.client("Ana").get("/regulars/player?id=ana").text
        CatchingUp(old.table).run()
        after = [old.stored(game.summary.id) for game in before]
        assert [(game.record, game.story) for game in after] == [(game.record, game.story) for game in before]
        assert [replace(game.summary.result, details=None) for game in after] == [
            game.summary.result for game in before
        ]
        assert all(game.summary.result.details and game.record.seconds is None for game in after)
        assert "Played as" in words(old.client("Ana").get("/regulars/player?id=ana"))
        assert not old.database.is_damaged() and not old.table.snapshot.warnings
        join(bench, "Ana")
        assert bench.client("Ana").post("/restore", data=(HERE / backup).read_bytes()).status_code == 200
        assert [play.result for play in bench.database.plays().all] == [game.summary.result for game in after]
        assert ratings(bench, "resistance") == ratings(old, "resistance") != {}
        assert post(old, "Ana", "/evening/new") is None


def test_no_page_waits_for_the_ratings_thread_and_the_history_reads_only_its_own_games(bench, monkeypatch):
    bench.begin(won_by_the_cylons())
    shown = []

    def paused(plays):
        with ThreadPoolExecutor() as pool:
            shown.append(pool.submit(bench.client("Ana").get, "/regulars/player?id=ana").result(60).text)
        yield from plays

    bench.database.plays().work_out(paused)
    assert "Rating at Battlestar" in shown[0]
    monkeypatch.delattr(Database, "plays")
    assert "Battlestar" in bench.client("Ana").get("/history").text
