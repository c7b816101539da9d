"""The scoring of a board, as a record writes it."""

from itertools import cycle, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.api.record import Playthrough
from companion.api.rules import BadInput
from companion.api.testing import as_record
from companion.cli.replay import replay
from companion.games.own_board.rules.board import MAX_REGIONS, Region
from companion.games.own_board.rules.scoring import awards
from companion.games.own_board.rules.words import reason
from tests.games.own_board.cases import ISLANDS, opening
from tests.games.test_long_games import bytes_held


def replayed(*moves, players=3, board=ISLANDS, **options):
    record = {
        **opening(players, {"board": board}, **options),
        "moves": [{"seat": 0, **each} for each in moves],
    }
    return replay(as_record(record))


def score(**cubes):
    return {"do": "score", "cubes": {name.replace("_", " "): counts for name, counts in cubes.items()}}


def one_region(cubes, **region):
    board = {"name": "One", "regions": [{"name": "here", **region}]}
    return replayed(score(here=cubes), players=len(cubes), board=board)["scores"]


@pytest.mark.parametrize(
    ("rule", "points", "cubes", "scores"),
    [
        ("each", [2], [3, 0, 1], [6, 0, 2]),
        ("each", [-2, 9], [3, 0], [-6, 0]),
        ("present", [3], [4, 0, 1], [3, 0, 3]),
        ("alone", [4], [0, 2, 0], [0, 4, 0]),
        ("alone", [4], [1, 2, 0], [0, 0, 0]),
        ("majority", [5, 3, 1], [1, 4, 2, 3], [0, 5, 1, 3]),
        ("majority", [5, 3, 1], [0, 1, 0], [0, 5, 0]),
        ("majority", [5, 3, 1], [0, 0, 0], [0, 0, 0]),
        ("majority", [5, 2], [2, 2], [3, 3]),
        ("majority", [-5, -2], [2, 2], [-4, -4]),
    ],
)
def test_each_rule_pays_only_those_who_are_there(rule, points, cubes, scores):
    assert one_region(cubes, rule=rule, points=points) == scores


@pytest.mark.parametrize(
    ("ties", "cubes", "scores"),
    [
        ("split", [3, 3, 2, 1], [8, 8, 4, 2]),
        ("split", [3, 3, 3, 1], [7, 7, 7, 2]),
        ("split", [4, 3, 2, 1, 1], [10, 7, 4, 1, 1]),
        ("all", [3, 3, 2, 1], [10, 10, 4, 2]),
        ("all", [4, 3, 3, 3, 1], [10, 7, 7, 7, 0]),
        ("none", [3, 3, 2, 1], [0, 0, 4, 2]),
        ("none", [4, 2, 2, 1], [10, 0, 0, 2]),
        ("next", [3, 3, 2, 1], [7, 7, 4, 2]),
        ("next", [3, 3, 3, 1], [7, 7, 7, 4]),
        ("next", [3, 3, 3, 2, 2, 1], [7, 7, 7, 2, 2, 0]),
        ("next", [4, 3, 2, 1, 1], [10, 7, 4, 0, 0]),
    ],
)
def test_ties_in_a_majority(ties, cubes, scores):
    assert one_region(cubes, rule="majority", points=[10, 7, 4, 2], ties=ties) == scores


@settings(max_examples=60)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=7), st.sampled_from(["split", "all", "none", "next"]))
def test_seats_do_not_matter_and_every_award_has_its_reason(cubes, ties):
    region = Region("here", "majority", (9, 7, 5, 4, 3, 2, 1), ties)
    paid = awards(region, cubes)
    assert sorted(each.seat for each in paid) == [seat for seat, count in enumerate(cubes) if count]
    assert {(each.cubes, each.points) for each in paid} == {
        (each.cubes, each.points) for each in awards(region, cubes[::-1])
    }
    assert all(f"with {each.cubes} cube" in str(reason(region, each)) for each in paid)


def test_the_reason_for_a_shared_place_shows_the_sum():
    region = Region("here", "majority", (5, 3, 1))
    reasons = [str(reason(region, each)) for each in awards(region, [2, 2, 1])]
    assert reasons == ["tied 1st with 2 cubes: 8 shared by 2"] * 2 + ["3rd with 1 cube"]


def test_a_track_score_is_the_best_space_and_replaces_the_last():
    first = score(step_1=[1, 1, 0], step_3=[1, 0, 0], mine=[1, 0, 0])
    assert replayed(first)["scores"] == [5, 1, 0]
    assert replayed(first, score(step_2=[1, 0, 1], step_1=[0, 0, 0]))["scores"] == [4, 1, 2]


def test_a_track_score_may_be_negative():
    assert one_region([1, 0], rule="track", points=[-3]) == [-3, 0]


def test_scorings_and_adjustments_add_up_and_ties_share_the_win():
    moves = [score(north=[3, 2, 0]), {"do": "adjust", "player": 0, "points": -2, "why": "debt"}]
    assert replayed(*moves)["winners"] == []
    ended = replayed(*moves, {"do": "end"})
    assert (ended["over"], ended["scores"], ended["winners"]) == (True, [3, 3, 0], [0, 1])
    assert replayed(*moves, {"do": "end"}, lowest_wins=True)["winners"] == [2]
    assert replayed(*moves, {"do": "end", "winners": [1]})["winners"] == [1]


def test_the_game_ends_after_its_rounds_even_if_one_scores_nothing():
    assert not replayed(score(north=[1, 0, 0]), {"do": "adjust", "player": 1, "points": 1}, rounds=2)["over"]
    assert replayed(score(north=[1, 0, 0]), score(), rounds=2)["winners"] == [0]
    assert replayed(score(), score(), rounds=1)["refused"] == 1


@pytest.mark.parametrize(
    ("move", "says"),
    [
        (score(west=[1, 0, 0]), "no region called “west”"),
        (score(north=[1, -1, 0]), "must be from 0"),
        (score(north=[1, 0]), "one count for each player"),
        (score(north=[1, 0, 0], NORTH=[0, 0, 0]), "given twice"),
        (score(north=[1.5, 0, 0]), "malformed"),
        (score(north=[True, 0, 0]), "malformed"),
        ({"do": "adjust", "player": 3, "points": 1}, "seat from 0 to 2"),
        ({"do": "end", "winners": [0, 0]}, "must be players"),
        ({"do": "write", "row": 0, "points": [1, 2, 3]}, "scored on its board"),
    ],
)
def test_a_faulty_move_is_refused_with_its_cause(move, says):
    refused = replayed(move)
    assert refused["refused"] == 0 and says in refused["reason"]


@pytest.mark.parametrize(
    ("regions", "says"),
    [
        ([{"name": "a"}, {"name": " A"}], "Two regions are called"),
        ([{"name": " "}], "needs a name"),
        ([{"name": "a", "points": []}], "needs its points"),
        ([{"name": "a", "rule": "most"}], "rule"),
        ([{"name": str(n)} for n in range(MAX_REGIONS + 1)], "at most 1000 regions"),
    ],
)
def test_a_faulty_board_makes_no_game(regions, says):
    with pytest.raises(BadInput, match=says):
        replayed(board={"regions": [{"rule": "each", "points": [1], **each} for each in regions]})


def test_what_only_the_camera_needs_is_ignored():
    board = {**ISLANDS, "picture": 7, "regions": [{**each, "outline": "?"} for each in ISLANDS["regions"]]}
    assert replayed(score(north=[1, 2, 0]), board=board) == replayed(score(north=[1, 2, 0]))


def test_a_late_scoring_takes_no_more_memory_than_an_early_one():
    played, seen = Playthrough(as_record(opening(3, {"board": ISLANDS}))), set()
    for move in islice(cycle([score(north=[1, 2, 0]), {"do": "adjust", "player": 0, "points": 1}]), 900):
        played.play({"seat": 0, **move})
    parts = played.states[:300], played.states[300:600], played.states[600:900]
    _first, early, late = (bytes_held(part, seen) for part in parts)
    assert late < 1.15 * early


def test_a_region_is_found_when_its_accent_is_written_apart():
    board = {"name": "One", "regions": [{"name": "R\u00e9gion", "rule": "each", "points": [2]}]}
    move = {"do": "score", "cubes": {"Re\u0301gion": [1, 0]}}
    assert replayed(move, players=2, board=board)["scores"] == [2, 0]
