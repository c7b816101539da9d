"""Nothing happens without a word, and the words fit their reader."""

import errno
from random import Random

import pytest

from companion.api.record import Record
from companion.base.errors import BadInput
from companion.base.files import UNREADABLE, on_disk
from companion.base.languages import Speaker
from companion.base.parsing import parse_json, parse_toml
from companion.base.text import Player, Text
from companion.base.validation import validate
from companion.testing.bench import NAMES, play_at
from companion.testing.phones import join, post
from tests.support.games import cases
from tests.support.resistance import YES, voting, won_by_the_cylons


def page_of(bench, phone, language="en"):
    return bench.client(phone, language).get("/").text


def test_a_tile_says_whether_its_game_suits_tonight_and_guests_vote(bench):
    join(bench, "Ana", "Bo", "Cy")
    tiles = {each.split('"')[0]: each for each in page_of(bench, "Bo").split('id="tile-')[1:]}
    assert "1 must sit out" in tiles["protocol-sit"] and "15 to 20 min" in tiles["protocol-sit"]
    assert "With 2 bots" in tiles["resistance"] and "Suits the 3 of you" in tiles["turing"]
    for phone, game in (("Bo", "turing"), ("Cy", "hacker"), ("Cy", "turing")):
        assert post(bench, phone, "/game/vote", game=game) is None
    assert "2 votes: Bo and Cy" in page_of(bench, "Ana") and bench.table.evening.game == "protocol-sit"
    post(bench, "Cy", "/game/vote", game="turing")
    bench.restart()
    assert "1 vote: Bo" in page_of(bench, "Ana")
    assert bench.start("turing", 3).table.evening.voters("turing") == []


def test_a_guest_finds_the_floor_editor(bench):
    join(bench, "Ana", "Bo")
    post(bench, "Ana", "/game/choose", game="dr2d")
    assert 'href="/dr2d/floors"' in page_of(bench, "Bo")


def test_a_phone_calls_its_own_player_you(bench):
    bench.begin(voting())
    for seat in range(3):
        bench.move(seat, YES)
    assert "Waiting for you, and for Ed" in bench.page(3) and "Waiting for Di and Ed" in bench.page(0)
    assert "On vous attend, ainsi qu’Ed" in bench.page(3, "fr")
    bench.move(3, YES)
    assert "Waiting for you<" in bench.page(4)


def test_a_removed_player_is_told_and_one_who_leaves_is_not(bench):
    join(bench, "Ana", "Bo", "Cy")
    post(bench, "Ana", "/people/remove", person=2)
    post(bench, "Cy", "/people/remove", person=3)
    assert "The host has taken Bo off the table." in page_of(bench, "Bo")
    assert "off the table." not in page_of(bench, "Cy")
    join(bench, "Bo")
    assert "The host has taken" not in page_of(bench, "Bo")


def test_your_own_name_on_a_new_phone_offers_your_seat(bench):
    join(bench, "Ana", "Bo")
    offer = bench.client("new").post("/join", json={"name": "bo"}).json["offer"]
    assert post(bench, "new", offer["post"], **offer["with"]) is None
    assert [claim.person.name for claim in bench.table.snapshot.claims] == ["Bo"]


def test_somebody_who_arrives_at_the_podium_has_a_seat_in_the_next_game(bench):
    bench.begin(won_by_the_cylons())
    assert "A game has just ended" in page_of(bench, "Zed")
    join(bench, "Zed")
    assert bench.table.evening.named("Zed").seated


def test_the_host_of_a_locked_table_can_still_add_a_friend(bench):
    join(bench, "Ana")
    post(bench, "Ana", "/evening/settings", locked=True)
    assert post(bench, "Ana", "/join", name="Bo") is None
    assert post(bench, "Cy", "/join", name="Cy") == "The host has locked the table."


def test_two_games_put_aside_look_different(bench):
    for _ in range(2):
        post(bench.begin(voting()), "Ana", "/game/put-away")
    assert "Game 1, begun" in page_of(bench, "Ana") and "Game 2, begun" in page_of(bench, "Ana")


def test_a_question_outlasts_a_virus_and_says_when_the_game_has_overtaken_it(bench):
    bench.begin(Record(game="hacker", players=NAMES[:4], seed=1, setup={"first": 0}))
    rng = Random(1)
    while bench.state.holders:
        play_at(bench.table, cases("hacker").random_move(bench.state, rng))
    for move in ({"do": "leave"}, {"do": "bank", "ms": 2000}, {"do": "back", "ms": 4000}):
        play_at(bench.table, {"seat": 0, **move})
    bench.press("undo")
    poll = bench.table.snapshot.poll
    play_at(bench.table, {"seat": 3, "do": "infect", "account": 3})
    assert poll and bench.table.snapshot.poll == poll
    play_at(bench.table, {"seat": 0, "do": "credit", "account": 0})
    assert bench.table.snapshot.poll is None and "question is dropped" in bench.notices()[-1]


def test_a_refusal_goes_once_it_is_no_longer_true(bench):
    bench.start("hacker", 4).press("table")
    bench.advance(2)
    bench.ask(0, "pause")
    bench.advance(2)
    bench.press("table")
    assert "The clock is paused" in bench.notices()[-1]
    bench.ask(0, "resume")
    assert bench.notices() == []


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Ana", "d’Ana"),
        ("Éloi", "d’Éloi"),
        ("Yves", "d’Yves"),
        ("Yann", "de Yann"),
        ("Hugo", "de Hugo"),
        ("a1", "de a1"),
    ],
)
def test_french_elides_before_a_vowel(name, said):
    assert Speaker("fr", [name])(Text("monde {who}, de {who}", {"who": Player(0)})) == f"monde {name}, {said}"


def raises(error):
    raise error


@pytest.mark.parametrize(
    ("fail", "english", "french"),
    [
        (lambda: parse_json('{"a" 1}'), "Expecting ':' delimiter", "erreur à la colonne 6"),
        (lambda: parse_toml("a = = 1"), "Invalid value", "erreur à la ligne 1, colonne 5"),
        (
            lambda: validate({"game": "x"}, Record),
            "missing required field",
            "Il manque «\u00a0players\u00a0»",
        ),
        (lambda: validate({"game": 1}, Record), "Expected `str`", "du bon type, dans «\u00a0game\u00a0»"),
        (
            lambda: on_disk(UNREADABLE)(raises)(OSError(errno.EIO, "Input/output error")),
            "Input/output",
            "défaillant",
        ),
    ],
)
def test_a_librarys_english_is_not_shown_in_french(fail, english, french):
    with pytest.raises(BadInput) as refused:
        fail()
    assert english in Speaker("en")(refused.value.reason) and english in str(refused.value.reason)
    assert french in Speaker("fr")(refused.value.reason) and english not in Speaker("fr")(
        refused.value.reason
    )


def test_a_large_upload_is_refused_in_french(bench):
    join(bench, "Ana")
    refused = bench.client("Ana", "fr").post("/dr2d/floors/import", data=b"x" * 3_000_000)
    assert refused.status_code == 413 and "limite" in refused.json["error"]
