"""Everybody taps whatever their screen offers, presses the buttons, waits and pulls the plug, at random.

MONKEY_SEEDS=20 runs it with twenty seeds.
"""

import os
from random import Random

import pytest

from companion.cli.replay import replay
from companion.games import find_game
from tests.support.games import as_record, every_game
from tests.support.phones import Screen


@every_game
@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 1))))
def test_nothing_breaks_and_the_disk_holds_the_same_game(game, seed, bench):
    rng, found = Random(seed), find_game(game)
    chosen = {
        choice.key: rng.choice([key for key, _label in choice.values] if choice.values else [True, False])
        for choice in found.choices(bench.table.gear.shelf)
        if choice.key != "deck"
    }
    seats = max(3, found.players[0]) if len(found.players) > 1 else found.players[0]
    bench.start(game, seats - seed % 2, bots=seed % 2, **chosen)
    accepted = 0
    for _ in range(200):
        match, roll = bench.match, rng.random()
        people = [seat for seat in range(seats) if seat not in match.bots]
        if roll < 0.01:
            moves = list(match.moves)
            bench.restart()
            assert bench.match.moves[: len(moves)] == moves
        elif roll < 0.12:
            bench.press(rng.choice(["table"] * 5 + ["bank", "undo"]))
        elif roll < 0.25:
            bench.advance(rng.choice([0.5, 2, 2, 40]))
        else:
            awaited = [seat for seat in match.awaited if seat in people]
            seat = rng.choice(awaited if awaited and roll < 0.8 else people)
            phone = bench.client(match.names[seat], rng.choice(["en", "fr"]))
            taps = Screen(phone.get("/").text, rng).taps
            taps = [tap for tap in taps if tap[0] not in ("/undo", "/redeal") or rng.random() < 0.1]
            if taps:
                path, sent = rng.choice(taps)
                answer = phone.post(path, json=sent)
                assert answer.status_code in (200, 400, 409), (path, sent)
                accepted += answer.status_code == 200
    assert accepted > 10
    assert "refused" not in replay(as_record(bench.match.played.record()))
