"""Inherited by a game with `teaching.py`: its lesson plays through the real rules, and tells no secret."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import pytest
from msgspec.structs import replace

from companion.api.record import Playthrough, Record
from companion.api.rules import Refusal
from companion.api.teaching import Lesson, Teaching, teaching_of
from companion.api.testing import Cases, first_moves
from companion.base.errors import rule_in
from companion.base.languages import LANGUAGES, Speaker
from companion.base.text import Value
from companion.table.hints import gives_hints
from companion.table.lessons_alone import LessonsAlone
from companion.table.table import Table
from companion.testing.bench import NAMES, Bench, phone_of, play_at
from companion.testing.phones import join, post
from companion.testing.secret_tests import assert_twins_alike

_MOST_WORDS = 35
_MOST_WORDS_FIRST = 200  # a minute's reading, which leaves a minute to lay things out and tap
_MOST_STEPS = 600


def _teaching(cases: Cases) -> Teaching:
    teaching = teaching_of(cases.game)
    assert teaching, "teaching.py cannot be loaded."
    return teaching


def _lesson(cases: Cases) -> Lesson:
    return _teaching(cases).lesson or pytest.skip("The game has no lesson.")


def _positions(cases: Cases) -> Iterator[tuple[Playthrough, Any]]:
    """Up to 25 from each opening."""
    for seed, opening in enumerate(cases.records):
        played = cases.played_out(opening, seed)
        for state in played.states[: -1 : len(played.states) // 25 + 1]:
            yield played, state


def test_each_topic_is_short_and_its_picture_draws(cases: Cases, bench: Bench) -> None:
    teaching, phone = _teaching(cases), bench.client()
    topics = [*teaching.topics, *(teaching.lesson.topics if teaching.lesson else ())]
    assert len({topic.key for topic in topics}) == len(topics)
    for topic in topics:
        assert len(Speaker()(topic.words).split()) <= _MOST_WORDS, topic.key
        drawn = phone.get(f"/help/{cases.game.id}/topic/{topic.key}.svg")
        assert drawn.status_code == (200 if topic.picture else 404), topic.key


def test_the_worked_turn_is_legal_and_is_on_the_rules_page(cases: Cases, bench: Bench) -> None:
    example = _teaching(cases).example() or pytest.skip("The game has no worked turn.")
    played = Playthrough.of(example.record)
    for language in LANGUAGES:
        page = bench.client(language=language).get(f"/rules/{cases.game.id}").text
        say = Speaker(language, example.record.players)
        for words in (example.set_up, *example.remarks.values(), *played.rules.log(played.state)):
            assert say(words) in html.unescape(page)
    pictures = re.findall(r'src="(/help/[^"]+/example/[^"]+)"', page)
    assert len(pictures) == 1 + len(example.remarks)
    assert all(bench.client().get(path).text.startswith("<svg") for path in pictures)


def test_an_awaited_seat_is_told_what_it_can_do(cases: Cases, bench: Bench) -> None:
    teaching = _teaching(cases)
    record = cases.finished_record(opening=-1)
    bench.begin(first_moves(record, 0))
    for move in record.moves[:40]:
        bench.advance(30)
        for seat in range(len(record.players)):
            options = teaching.options(bench.shown.moment(seat))
            assert options or seat not in bench.shown.awaited, move
            assert all(teaching.topic(option.topic) for option in options if option.topic)
            assert all(bench.say(option.words, "fr") for option in options)
        play_at(bench.table, move)


def test_whatever_a_screen_offers_to_explain_is_explained(cases: Cases, bench: Bench) -> None:
    record = cases.finished_record(opening=-1)
    bench.begin(first_moves(record, 0))
    asked: set[str] = set()
    for before, move in pairwise([dict[str, Any](), *record.moves[:40]]):
        bench.advance(30)
        phone = bench.client(record.players[move["seat"]])
        page = phone.get("/").text if move["do"] != before.get("do") else ""
        for key in set(re.findall(r'data-help="([^"]+)"', page)) - asked:
            asked.add(key)
            assert (
                'class="topic"' in phone.get("/help/about", query_string={"key": key, "x": 50, "y": 50}).text
            ), key
        play_at(bench.table, move)


def test_every_rule_that_a_refusal_cites_is_a_topic(cases: Cases) -> None:
    teaching, rng, cited = _teaching(cases), Random(1), set[str]()
    for played, state in _positions(cases):
        for move in rng.choices(played.moves, k=4):
            details = {key: value for key, value in move.items() if key != "seat"}
            try:
                played.rules.play(
                    state, rng.choice([move["seat"], *played.rules.awaited(state)]), details, played.chance
                )
            except Refusal as refusal:
                cited.add(rule_in(refusal.reason))
    assert [rule for rule in cited if rule and not teaching.topic(rule)] == []


def _play_lesson(cases: Cases, bench: Bench, table: Table) -> list[str]:
    """Everybody reads each card and follows each hint, through the routes. Gives the cards that Ana read."""
    read, hints, rng = list[str](), gives_hints(_teaching(cases)), Random(1)
    opening: list[Value] = []  # all that is to be read before anybody has moved
    for _step in range(_MOST_STEPS):
        shown = table.snapshot.match
        assert shown and shown.lesson
        people = {seat: each.name for seat, each in enumerate(shown.seats) if not each.bot}
        if shown.outcome:
            assert bench.say(shown.lesson.ending) in html.unescape(bench.client(NAMES[0]).get("/").text)
            assert sum(len(bench.say(words).split()) for words in opening) <= _MOST_WORDS_FIRST
            return read
        begun = table.match and any(move["seat"] in people for move in table.match.moves)
        if shown.lesson.steps:
            opening += [step.words for step in shown.lesson.steps]
            assert post(bench, NAMES[0], "/lesson/set-up") is None
        elif readers := [(seat, cards) for seat in people if (cards := shown.lesson.unread([seat]))]:
            seat, (topic, *_later) = readers[0]
            assert topic.picture, f"The lesson tells {topic.key} without a picture."
            if people[seat] == NAMES[0]:
                read.append(topic.key)
                opening += () if begun else (topic.title, topic.words)
                assert bench.say(topic.words) in html.unescape(bench.client(NAMES[0]).get("/").text)
            assert post(bench, people[seat], "/lesson/read", topic=topic.key) is None
        elif awaited := [seat for seat in shown.awaited if seat in people]:
            phone = bench.client(people[seat := awaited[0]])
            hint = phone.post("/help/hint").get_json().get("html", "") if hints else ""
            if move := re.search("data-play='([^']+)'", hint):
                prompt = shown.views[seat].prompt
                sent = f'{{"seat": {seat}, "prompt": "{prompt}", "move": {move[1]}}}'
                assert phone.post("/move", data=sent).get_json() == {}
            else:
                play_at(table, _own_move(cases, table, seat, rng))
        else:
            bench.advance(3)
    raise AssertionError("The lesson does not end.")


def _own_move(cases: Cases, table: Table, seat: int, rng: Random) -> dict[str, Any]:
    """For what no hint can play, such as a run."""
    assert table.match
    return {"seat": seat, **(cases.game.bot(table.match.rules.view(table.match.state, seat), rng) or {})}


@pytest.mark.parametrize("crowd", ["one person", "a full table"])
def test_the_lesson_plays_to_its_end_and_is_stored_as_one(
    cases: Cases, bench: Bench, crowd: str, caplog: pytest.LogCaptureFixture
) -> None:
    lesson, game = _lesson(cases), cases.game
    join(bench, *NAMES[: 1 if crowd == "one person" else game.players[-1]])
    assert post(bench, NAMES[0], "/game/choose", game=game.id) is None
    assert post(bench, NAMES[0], "/lesson/start") is None
    if bench.shown.lesson and bench.shown.lesson.printed and crowd == "one person":
        assert post(bench, NAMES[0], "/lesson/without-pieces") is None
    read = _play_lesson(cases, bench, bench.table)
    assert read[0] == _teaching(cases).topics[0].key and len(set(read)) == len(read) > 3
    assert bench.say(lesson.ending) in html.unescape(bench.page(None))
    record = bench.match.played.record()
    assert "lesson" in record.helped and Playthrough.of(record).outcome == bench.shown.outcome
    assert (
        len(bench.table.evening.people) == len(record.players) - len(bench.match.bots) and not caplog.records
    )


def test_the_lesson_taken_alone_leaves_the_table_as_it_was(
    cases: Cases, bench: Bench, caplog: pytest.LogCaptureFixture
) -> None:
    _lesson(cases)
    join(bench, NAMES[1], NAMES[0])
    others = bench.client(NAMES[1]).get("/").text, bench.page(None), bench.database.commits
    assert post(bench, NAMES[0], "/lesson/alone", game=cases.game.id) is None
    alone = next(each for each in bench.app.extensions["services"] if isinstance(each, LessonsAlone))
    own = alone.table_of(phone_of(NAMES[0]), bench.table.snapshot)
    assert own and len(_play_lesson(cases, bench, own)) > 3
    assert (bench.client(NAMES[1]).get("/").text, bench.page(None), bench.database.commits) == others
    assert not bench.box.sounds and not caplog.records


@pytest.mark.parametrize("viewer", [None, 1], ids=["shared screen", "seat"])
def test_twins_get_the_same_lesson_help_and_hints(cases: Cases, viewer: int | None, tmp_path: Path) -> None:
    if not cases.game.has_secrets:
        pytest.skip("The game has no secrets.")
    keys = [topic.key for topic in _teaching(cases).topics]

    def seen(bench: Bench, record: Record) -> list[object]:
        bench.begin(replace(first_moves(record, 0), options={**(record.options or {}), "lesson": "phones"}))
        phone, steps = bench.client(record.players[viewer or 0]), list[object]()
        for number, move in enumerate(record.moves[:20]):
            if viewer is None:
                steps.append((bench.shown.lesson, bench.page(None)))
            else:
                about = phone.get(f"/help/about?key={keys[number % len(keys)]}").text
                steps.append(
                    (phone.get("/").text, phone.get("/help").text, about, phone.post("/help/hint").text)
                )
            play_at(bench.table, move)
            bench.advance(30)
        return steps

    assert_twins_alike(cases, viewer, tmp_path, seen)
