"""What every game must do. A new one inherits all of this from its `cases.py`."""

import copy
import json
import pickle
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from companion.cli.replay import replay
from companion.errors import BadInput, Refusal
from companion.games import find_game
from companion.games.game import Ruling
from companion.games.record import Playthrough
from companion.locales import Speaker
from companion.store import history
from tests.support.bench import NAMES
from tests.support.games import (
    as_record,
    every_game,
    finished_record,
    first_moves,
    openings,
    play_at,
    played_out,
)

pytestmark = every_game
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    99,
    10**30,
    1.5,
    "",
    "x",
    "{x}",
    [],
    [[]],
    [None],
    [0, 0],
    [-1, 99],
    {},
    {"a": 1},
]
MARKUP = "<i>\"'&{x}🎲"


def mangled(value, rng):
    """The same JSON, with one part dropped, doubled or replaced."""
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        value = copy.copy(value)
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if (roll := rng.random()) < 0.15:
            del value[key]
        elif roll < 0.25 and isinstance(value, list):
            value.append(value[key])
        else:
            value[key] = mangled(value[key], rng)
        return value
    return rng.choice(ODD_VALUES)


def test_random_play_ends_and_its_export_replays_without_the_seed(game):
    for seed, opening in enumerate(openings(game)):
        played = played_out(opening, seed)
        exported = as_record(replace(played.record(), seed=seed + 1000))
        assert replay(exported) == {**played.result(), "state": played.rules.describe(played.state)}
        assert Playthrough.of(exported).rules.log(played.state) == played.rules.log(played.state)
        assert len(played.outcome.scores) == played.players
        assert all(played.rules.awaited(state) for state in played.states[:-1])
        json.dumps(replay(exported))


def test_a_move_after_the_end_is_refused(game):
    record = finished_record(game)
    assert replay(replace(record, moves=[*record.moves, record.moves[-1]]))["refused"] == len(record.moves)


def test_a_move_leaves_the_earlier_state_as_it_was(game):
    record = finished_record(game, opening=-1)
    played = Playthrough(record)
    for move in record.moves[:60]:
        before = json.dumps(played.rules.describe(played.state)), list(played.rules.log(played.state))
        played.play(move)
        earlier = played.states[-2]
        assert (json.dumps(played.rules.describe(earlier)), list(played.rules.log(earlier))) == before


def test_mangled_moves_are_played_or_refused_with_a_reason(game):
    rng, reasons = Random(1), set()
    for opening in openings(game):
        record = played_out(opening, 2).record()
        played = Playthrough(record)
        for number, move in enumerate(record.moves[:150]):
            for odd in [*(mangled(move, rng) for _ in range(4)), *rng.choices(record.moves, k=3)]:
                try:
                    played.play(odd)
                    played.rules.view(played.state, 0)
                    played.rewind(number)
                except Refusal as refusal:
                    reasons.update(
                        Speaker(language, record.players)(refusal.reason) for language in ("en", "fr")
                    )
            played.play(move)
    assert len(reasons) > 10


def test_mangled_options_and_setups_start_or_are_refused(game):
    rng, refused = Random(3), 0
    for opening in openings(game):
        whole = msgspec.to_builtins(first_moves(played_out(opening, 4).record(), 6))
        for _ in range(60):
            key = rng.choice(["options", "setup", "setup", "setup", "chance", "players", "seed"])
            try:
                replay(as_record({**whole, key: mangled(whole[key], rng)}))
            except BadInput as error:
                refused += bool(Speaker("fr")(error.reason))
    assert refused


def test_names_of_things_may_be_in_another_case(game):
    def shouted(value):
        if isinstance(value, dict):
            return {key: shouted(each) for key, each in value.items()}
        return (
            [*map(shouted, value)]
            if isinstance(value, list)
            else value.swapcase()
            if isinstance(value, str)
            else value
        )

    record = finished_record(game)
    assert replay(replace(record, game=game.upper(), moves=shouted(record.moves))) == replay(record)


def test_views_can_go_to_the_bots_process(game):
    played = Playthrough.of(first_moves(finished_record(game), 3))
    seat = played.rules.awaited(played.state)[0]
    view = played.rules.view(played.state, seat)
    move = played.rules.bot(pickle.loads(pickle.dumps(view)), Random(5))
    assert move and move == played.rules.bot(view, Random(5))


def test_every_screen_renders_in_both_languages_with_names_as_text(game, bench):
    record = finished_record(game, opening=-1)
    record = replace(record, players=[f"{name}{MARKUP}" for name in NAMES[: len(record.players)]])
    bench.begin(first_moves(record, 0))
    shown = set()
    for move in record.moves:
        play_at(bench.table, move)
        if (move["do"] not in shown) or bench.match.over:
            shown.add(move["do"])
            for seat in {None, move["seat"], *bench.match.awaited[:1]}:
                for language in ("en", "fr"):
                    page = bench.page(seat, language)
                    assert f"game-{bench.match.game.package}" in page
                    assert MARKUP not in page and "Text(" not in page and "Player(" not in page
    bench.advance(600)
    assert 'id="result"' in bench.page(0)

    client = bench.client(record.players[0])
    for step in (0, 1, len(record.moves) // 2, len(record.moves)):
        page = client.get(f"/history/1?step={step}").text
        assert f"{step} / {len(record.moves)}" in page and MARKUP not in page
    assert replay(as_record(client.get("/history/1.json").json)) == replay(record)


def test_a_restart_keeps_the_game_and_its_result(game, bench):
    record = finished_record(game)
    half = len(record.moves) // 2
    bench.begin(first_moves(record, 0))
    for move in record.moves[:half]:
        play_at(bench.table, move)
    bench.restart()
    assert bench.match.moves[:half] == record.moves[:half]
    bench.begin(record)
    bench.restart()
    assert bench.match.over
    assert history.finished(bench.database, 2).record.result == record.result


def test_the_rules_page_marks_rulings_and_credits_the_designer(game, bench):
    found = find_game(game)
    rulings = [
        words for section in found.rulebook() for words in section.paragraphs if isinstance(words, Ruling)
    ]
    page = bench.client().get(f"/rules/{game}").text
    assert page.count('class="ruling"') == len(rulings) > 0
    assert "unofficial" in page


@pytest.mark.parametrize("count", [0, 11])
def test_a_wrong_number_of_players_makes_no_game(game, count):
    with pytest.raises(BadInput, match=f"players, not {count}"):
        Playthrough(replace(openings(game)[0], players=["x"] * count))
