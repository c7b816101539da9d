"""Inherited: every screen draws, a restart loses nothing, and no tap breaks the game.

MONKEY_SEEDS=20 taps at random with twenty seeds.
"""

import os
import re
from collections import Counter
from random import Random
from typing import Any

import pytest
from markupsafe import escape
from msgspec.structs import replace

from companion.api.testing import Cases, as_record, first_moves
from companion.cli.replay import replay
from companion.printing.rulebook import Ruling
from companion.testing.bench import NAMES, Bench, play_at
from companion.testing.phones import Screen
from hardware.signals import Button

MARKUP = "<i>\"'&{x}🎲"
_BUTTONS: list[Button] = ["table", "table", "table", "table", "table", "bank", "undo"]


def test_every_screen_renders_in_both_languages_with_names_as_text(cases: Cases, bench: Bench) -> None:
    record = cases.finished_record(opening=-1)
    record = replace(record, players=[f"{name}{MARKUP}" for name in NAMES[: len(record.players)]])
    bench.begin(first_moves(record, 0))
    shown: set[str] = set()
    for move in record.moves:
        play_at(bench.table, move)
        if (move["do"] not in shown) or bench.match.over:
            shown.add(move["do"])
            for seat in {None, move["seat"], *bench.match.awaited[:1]}:
                for language in ("en", "fr"):
                    page = bench.page(seat, language)
                    assert f"game-{bench.match.game.package}" in page
                    assert MARKUP not in page and "Text(" not in page and "Player(" not in page
                    ids = Counter(re.findall(r' id="([^"]*)"', page))  # Updates find their place by them.
                    assert [each for each, count in ids.items() if count > 1] == []
    bench.advance(600)
    assert 'id="result"' in bench.page(0)

    client = bench.client(record.players[0])
    for step in (0, 1, len(record.moves) // 2, len(record.moves)):
        page = client.get(f"/history/1?step={step}").text
        assert f"{step} / {len(record.moves)}" in page and MARKUP not in page
    assert replay(as_record(client.get("/history/1.json").json)) == replay(record)


def test_a_restart_keeps_the_game_and_its_result(cases: Cases, bench: Bench) -> None:
    record = cases.finished_record()
    half = len(record.moves) // 2
    bench.begin(first_moves(record, 0))
    for move in record.moves[:half]:
        play_at(bench.table, move)
    bench.restart()
    assert bench.match.moves[:half] == record.moves[:half]
    bench.begin(record)
    bench.restart()
    assert bench.match.over
    assert bench.stored(2).record.result == record.result


def test_the_rules_page_marks_rulings_and_gives_the_credit(cases: Cases, bench: Bench) -> None:
    found = cases.game
    rulings = [
        words for section in found.rulebook for words in section.paragraphs if isinstance(words, Ruling)
    ]
    page = bench.client().get(f"/rules/{cases.game.id}").text
    assert page.count('class="ruling"') == len(rulings)
    assert escape(str(found.credit)) in page


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 1))))
def test_nothing_breaks_and_the_disk_holds_the_same_game(cases: Cases, seed: int, bench: Bench) -> None:
    rng, found = Random(seed), cases.game
    chosen: dict[str, Any] = {
        choice.key: rng.choice([key for key, _label in choice.values] if choice.values else [True, False])
        for choice in found.choices(bench.table.parts.shelf)
        if choice.key != "deck"
    }
    seats = max(3, found.players[0]) if len(found.players) > 1 else found.players[0]
    bench.start(cases.game.id, seats - seed % 2, bots=seed % 2, **chosen)
    accepted = 0
    for _ in range(200):
        match, roll = bench.match, rng.random()
        people = [seat for seat in range(seats) if seat not in match.bots]
        if roll < 0.01:
            moves = list(match.moves)
            bench.restart()
            assert bench.match.moves[: len(moves)] == moves
        elif roll < 0.12:
            bench.press(rng.choice(_BUTTONS))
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
