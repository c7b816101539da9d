"""Two games that differ only in what a viewer may not know look the same to that viewer, at every step."""

import re
from random import Random

import pytest

from companion.games import GAME_IDS, find_game
from companion.games.record import Playthrough
from tests.support.bench import Bench
from tests.support.games import as_record, cases, first_moves, play_at

SECRETIVE = [game for game in GAME_IDS if find_game(game).has_secrets]
pytestmark = pytest.mark.parametrize("game", SECRETIVE)


def twins(game, viewer, seed):
    return [as_record(record) for record in cases(game).twins(viewer, Random(seed))]


@pytest.mark.parametrize("viewer", [None, 0, 1, 2])
def test_the_rules_show_twins_alike(game, viewer):
    def seen(played):
        rules = played.rules
        return [
            (
                rules.view(state, viewer),
                rules.view(state, None),
                list(rules.log(state)),
                tuple(rules.awaited(state)),
                None if viewer is None else rules.prompt(state, viewer),
            )
            for state in played.states
        ]

    different = 0
    for seed in range(8):
        one, other = map(Playthrough.of, twins(game, viewer, seed))
        assert not one.outcome.over
        for step, (first, second) in enumerate(zip(seen(one), seen(other), strict=True)):
            assert first == second, f"seed {seed}, after {step} moves"
        different += one.states != other.states
    assert different >= 4, "Twins that do not differ show nothing."


@pytest.mark.parametrize("viewer", [None, 1], ids=["host without a seat", "seat"])
def test_the_table_shows_twins_alike(game, viewer, tmp_path):
    """The phone of a seat or of a host who only watches, the shared screen, the sounds and the history."""

    def seen(record, folder):
        with Bench(folder) as bench:
            bench.client("Hostess").post("/join", json={"name": "Hostess"})
            bench.begin(first_moves(record, 0))
            phone = bench.client("Hostess" if viewer is None else record.players[viewer])
            steps = [(phone.get("/").text, bench.page(None))]
            for move in record.moves:
                play_at(bench.table, move)
                bench.advance(30)
                steps.append((phone.get("/").text, bench.page(None), bench.box.heard()))
            for path in (
                "/history",
                "/history/1",
                "/history/1.json",
                "/history/games.json",
                "/history/games.csv",
            ):
                steps.append(re.sub(r"\s+", " ", phone.get(path).text))
            assert phone.get("/history/1.json").status_code == 404
            return steps

    pairs = (twins(game, viewer, seed) for seed in range(20))
    one, other = next(pair for pair in pairs if pair[0] != pair[1] and 5 < len(pair[0].moves) < 90)
    both = zip(seen(one, tmp_path / "one"), seen(other, tmp_path / "other"), strict=True)
    for step, (first, second) in enumerate(both):
        assert first == second, f"after {step} moves"
