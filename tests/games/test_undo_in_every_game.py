"""Nobody undoes another's work, or a secret that was seen, alone."""

from random import Random

import pytest

from companion.errors import Refusal
from companion.games import GAME_IDS, find_game
from companion.games.record import Playthrough
from companion.games.rules import secret_seen
from companion.store import history
from tests.support.games import (
    as_record,
    cases,
    every_game,
    finished_record,
    first_moves,
    openings,
    played_out,
)
from tests.support.phones import post


def moves_of_others(bench, seat):
    return [move for move in bench.match.moves if move["seat"] != seat and bench.referee.undoable(move)]


@every_game
def test_undo_takes_only_the_move_that_it_names_and_anothers_only_with_consent(game, bench):
    rng, asked = Random(1), set()
    for opening in openings(game)[-3:]:
        record = played_out(opening, 3).record()
        for count in rng.choices(range(2, min(len(record.moves), 80)), k=5):
            bench.begin(first_moves(record, count)).advance(0)
            seat = rng.choice([record.moves[count - 1]["seat"], rng.randrange(len(record.players))])
            offer, others = bench.table.snapshot.match.undo[seat], moves_of_others(bench, seat)
            if offer is None:
                continue
            assert bench.say(offer.what) in bench.page(seat)
            before = list(bench.match.moves)
            bench.undo(seat)
            poll = bench.table.snapshot.poll
            asked.add(poll is not None)
            assert moves_of_others(bench, seat) == others and (bench.match.moves == before) == bool(poll)
            bench.agree()
            kept = moves_of_others(bench, seat)
            losers = {each for each in range(len(record.players)) if made(each, kept) != made(each, others)}
            assert losers <= set(poll.waiting if poll else ())
            assert any(bench.say(offer.what) in notice for notice in bench.notices())
            moves = list(bench.match.moves)
            bench.restart()
            assert bench.match.moves == moves != before
    assert asked == {False, True}


def made(seat, moves):
    return [move for move in moves if move["seat"] == seat]


@every_game
def test_of_two_answers_to_one_question_the_first_can_go_alone(game, bench):
    for opening in openings(game):
        played = played_out(opening, 5)
        rules, states, moves = played.rules, played.states, played.moves
        together = [
            n
            for n in range(len(moves) - 2)
            if len({moves[n]["seat"], moves[n + 1]["seat"]} & set(rules.awaited(states[n]))) == 2
            and set(rules.awaited(states[n + 2])) < set(rules.awaited(states[n]))
            and rules.prompt(states[n], moves[n + 1]["seat"])
            == rules.prompt(states[n + 1], moves[n + 1]["seat"])
            and not secret_seen(rules, range(played.players), states[n : n + 1], states[n + 1 : n + 3])
        ]
        assert together or max(len(rules.awaited(state)) for state in states) < 3
        for n in together[:1] + together[-1:]:
            bench.begin(first_moves(played.record(), n + 2)).undo(moves[n]["seat"])
            assert bench.match.moves == [*moves[:n], moves[n + 1]]


@pytest.mark.parametrize("game", [game for game in GAME_IDS if find_game(game).has_secrets])
@pytest.mark.parametrize("viewer", [None, 1])
def test_a_move_that_lets_a_viewer_tell_twins_apart_has_shown_a_secret(game, viewer):
    told = 0
    for seed in range(12):
        rng = Random(seed)
        one, other = (Playthrough.of(as_record(twin)) for twin in cases(game).twins(viewer, rng))
        rules = one.rules
        while not one.outcome.over and rules.view(one.state, viewer) == rules.view(other.state, viewer):
            move = cases(game).random_move(one.state, rng)
            try:
                other.play(move)
            except Refusal:
                break
            one.play(move)
            if rules.view(one.state, viewer) != rules.view(other.state, viewer):
                told += 1
                for twin in (one, other):
                    assert secret_seen(rules, range(twin.players), twin.states[-2:-1], [twin.state]), (
                        seed,
                        move,
                    )
    assert told


@every_game
@pytest.mark.parametrize("leaves", ["before", "after"])
def test_a_result_stands_unless_every_player_is_there_and_agrees(game, leaves, bench):
    record = finished_record(game, opening=-1)
    bench.begin(record).advance(60)
    host, leaver = record.players[:2]
    if leaves == "after":
        assert post(bench, host, "/undo") is None
        assert bench.table.snapshot.poll.waiting == tuple(range(1, len(record.players)))
    assert post(bench, leaver, "/people/remove", person=2) is None
    assert bench.table.snapshot.poll is None
    assert post(bench, host, "/undo") == f"The result stands, since the game cannot go on without {leaver}."
    bench.press("undo")
    assert bench.match.over and history.finished(bench.database, 1).record.result == record.result
