"""Inherited by a game with secrets: they reach nobody but their own seat."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from companion.api.record import Playthrough, Record
from companion.api.rules import Refusal, secret_seen
from companion.api.testing import Cases, first_moves
from companion.table.presence import SILENCE
from companion.testing.bench import Bench, phone_of, play_at
from companion.testing.listening import Listener
from companion.testing.phones import approve_all, join, post


@pytest.mark.parametrize("viewer", [None, 0, 1, 2])
def test_the_rules_show_twins_alike(cases: Cases, viewer: int | None) -> None:
    def seen(played: Playthrough) -> list[object]:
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
        one, other = map(Playthrough.of, cases.twin_records(viewer, Random(seed)))
        assert not one.outcome.over
        for step, (first, second) in enumerate(zip(seen(one), seen(other), strict=True)):
            assert first == second, f"seed {seed}, after {step} moves"
        different += one.states != other.states
    assert different >= 4, "Twins that do not differ show nothing."


def assert_twins_alike(
    cases: Cases,
    viewer: int | None,
    folder: Path,
    seen: Callable[[Bench, Record], list[object]],
    pairs: int = 1,
) -> None:
    """`seen` plays a record at a new table, and gives what the viewer got at each step."""
    every = (cases.twin_records(viewer, Random(seed)) for seed in range(20))
    telling = [*islice((two for two in every if two[0] != two[1] and 5 < len(two[0].moves) < 90), pairs)]
    assert telling
    for number, (one, other) in enumerate(telling):
        with Bench(folder / f"one-{number}") as here, Bench(folder / f"other-{number}") as there:
            both = list(zip(seen(here, one), seen(there, other), strict=True))
        assert both
        for step, (first, second) in enumerate(both):
            assert first == second, f"at step {step}"


@pytest.mark.parametrize("viewer", [None, 1], ids=["host without a seat", "seat"])
def test_the_table_shows_twins_alike(cases: Cases, viewer: int | None, tmp_path: Path) -> None:
    """The phone of a seat or of a host who only watches, the shared screen, the sounds and the history."""

    def seen(bench: Bench, record: Record) -> list[object]:
        bench.client("Hostess").post("/join", json={"name": "Hostess"})
        bench.begin(first_moves(record, 0))
        phone = bench.client("Hostess" if viewer is None else record.players[viewer])
        steps: list[object] = [(phone.get("/").text, bench.page(None))]
        for move in record.moves:
            play_at(bench.table, move)
            bench.advance(30)
            steps.append((phone.get("/").text, bench.page(None), bench.box.heard()))
        for path in ("", "/1", "/1.json", "/games.json", "/games.csv"):
            steps.append(re.sub(r"\s+", " ", phone.get(f"/history{path}").text))
        assert phone.get("/history/1.json").status_code == 404
        return steps

    assert_twins_alike(cases, viewer, tmp_path, seen)


def test_twins_are_announced_alike(cases: Cases, tmp_path: Path) -> None:
    """The same words at the same times, and each change to them at the same moment."""

    def heard(bench: Bench, record: Record) -> list[object]:
        listener = Listener(bench)
        bench.begin(first_moves(record, 0))
        for move in record.moves:
            play_at(bench.table, move)
            bench.advance(30)
        return [(at, [*map(vars, lines)]) for at, lines in listener.changes]

    assert_twins_alike(cases, None, tmp_path, heard, pairs=2)


def with_secrets(cases: Cases) -> Record:
    """A whole game of at least three players."""
    hides = cases.game.hides
    opening = next(each for each in cases.records if len(each.players) > 2 and hides(each.options or {}))
    return cases.played_out(opening, 1).record()


def phones_of(bench: Bench) -> list[str]:
    return [bench.phone(seat) for seat in range(len(bench.match.names))]


@pytest.mark.parametrize("thief", ["host", "player", "watcher"])
def test_one_person_gets_no_seat_with_any_number_of_tabs_while_all_the_others_sleep(
    cases: Cases, thief: str, bench: Bench
) -> None:
    record = first_moves(with_secrets(cases), 2)
    bench.begin(record)
    held, tabs = phones_of(bench), [f"tab {seat}" for seat in range(len(record.players))]
    join(bench, "watcher", "alias")
    own = {"host": record.players[0], "player": record.players[1]}.get(thief, "watcher")
    for seat, name in enumerate(record.players):
        if name != own:
            assert post(bench, tabs[seat], "/claim", person=seat + 1) is None
    approve_all(bench, own, "watcher", "alias", *tabs)
    bench.edge("table", "held")
    bench.advance(20 * SILENCE + 5)
    assert phones_of(bench) == held and not bench.table.snapshot.claims


@pytest.mark.parametrize(
    ("asking", "device", "moves"), [("own", "1", False), ("tab", "1", False), ("tab", "2", True)]
)
def test_on_two_phones_a_sleeping_seat_never_moves_to_the_other_players_device(
    cases: Cases, asking: str, device: str, moves: bool, bench: Bench
) -> None:
    record = first_moves(with_secrets(cases), 0)
    sleeper, *others = record.players
    join(bench, sleeper)
    for name in others:
        post(bench, "own", "/join", name=name)
    bench.begin(record)
    assert post(bench, asking, "/claim", f"127.0.0.{device}", person=1) is None
    approve_all(bench, "own")
    bench.advance(2 * SILENCE)
    assert (bench.phone(0) == phone_of(asking)) == moves
    assert ("ask from another device" in bench.client(asking).get("/").text) != moves


@pytest.mark.parametrize("tabs", [False, True])
def test_a_game_put_aside_opens_for_its_own_phones_and_not_for_its_names(
    cases: Cases, tabs: bool, bench: Bench
) -> None:
    record = first_moves(with_secrets(cases), 2)
    host, thief, *_others = names = record.players
    held = phones_of(bench.begin(record))
    post(bench, host, "/evening/new")
    phones = [f"tab {name}" if tabs and name not in (host, thief) else thief for name in names]
    for phone, name in zip(phones, names, strict=True):
        post(bench, phone, "/join", name=name)
    assert post(bench, thief, "/game/resume", id=1) is None
    approve_all(bench, *phones)
    bench.advance(4 * SILENCE)
    assert bench.table.match is None
    assert f"asks for the seat of {host}" in bench.client(host).get("/").text
    post(bench, thief, "/evening/new")
    join(bench, *reversed(names))
    assert post(bench, names[-1], "/game/resume", id=1) is None
    assert phones_of(bench) == held and len(bench.match.moves) == 2


def test_a_shared_phone_covers_itself_after_an_answer_and_shows_nothing_new_unasked(
    cases: Cases, bench: Bench
) -> None:
    record = with_secrets(cases)
    for name in record.players:
        post(bench, "shared", "/join", name=name)
    bench.begin(first_moves(record, 0))
    table, phone, rng, covered = bench.table, phone_of("shared"), Random(1), 0
    for move in record.moves[:60]:
        holder = rng.choice([move["seat"], rng.randrange(len(record.players))])
        table.call(partial(table.playing.show, phone, holder, listening=True))
        rules, before = bench.match.rules, bench.state
        play_at(table, move)
        if table.snapshot.viewer(phone).seat is None:
            covered += 1
            continue
        views = [rules.view(state, holder) for state in (before, bench.state)]
        assert rules.prompt(before, holder) == rules.prompt(bench.state, holder) or holder == move["seat"], (
            move
        )
        if holder == move["seat"]:
            assert holder in bench.match.awaited and rules.log(before) == rules.log(bench.state), (
                move,
                views,
            )
    assert covered > 5


@pytest.mark.parametrize("path", ["/", "/events"])
def test_a_shared_phone_is_covered_after_a_reload_or_a_sleep(cases: Cases, path: str, bench: Bench) -> None:
    record = first_moves(with_secrets(cases), 0)
    for name in record.players:
        post(bench, "shared", "/join", name=name)
    bench.begin(record)
    post(bench, "shared", "/show", seat=1)
    assert f"For {record.players[1]} only" in bench.client("shared").get("/").text
    bench.client("shared").get(path).close()
    assert bench.table.snapshot.viewer(phone_of("shared")).seat is None


@pytest.mark.parametrize("viewer", [None, 1])
def test_a_move_that_lets_a_viewer_tell_twins_apart_has_shown_a_secret(
    cases: Cases, viewer: int | None
) -> None:
    told = 0
    for seed in range(12):
        rng = Random(seed)
        one, other = (Playthrough.of(twin) for twin in cases.twin_records(viewer, rng))
        rules = one.rules
        while not one.outcome.over and rules.view(one.state, viewer) == rules.view(other.state, viewer):
            move = cases.random_move(one.state, rng)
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
