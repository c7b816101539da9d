"""A seat, its secrets and its games stay with its player."""

from random import Random

import pytest

from companion.games import GAME_IDS, find_game
from companion.store import history
from companion.table.presence import SILENCE
from tests.support.bench import phone_of
from tests.support.games import every_game, finished_record, first_moves, openings, play_at, played_out
from tests.support.phones import approve_all, join, post, seat_of, taps_on

every_secret_game = pytest.mark.parametrize(
    "game", [game for game in GAME_IDS if find_game(game).has_secrets]
)


def with_secrets(game):
    """A whole game of at least three players."""
    hides = find_game(game).hides
    opening = next(each for each in openings(game) if len(each.players) > 2 and hides(each.options or {}))
    return played_out(opening, 1).record()


def phones_of(bench):
    return [bench.phone(seat) for seat in range(len(bench.match.names))]


@every_secret_game
@pytest.mark.parametrize("thief", ["host", "player", "watcher"])
def test_one_person_gets_no_seat_with_any_number_of_tabs_while_all_the_others_sleep(game, thief, bench):
    record = first_moves(with_secrets(game), 2)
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


@every_secret_game
@pytest.mark.parametrize(
    ("asking", "device", "moves"), [("own", "1", False), ("tab", "1", False), ("tab", "2", True)]
)
def test_on_two_phones_a_sleeping_seat_never_moves_to_the_other_players_device(
    game, asking, device, moves, bench
):
    record = first_moves(with_secrets(game), 0)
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


@every_game
def test_a_dead_phone_is_replaced_within_a_minute_and_is_told(game, bench):
    record = first_moves(finished_record(game, opening=-1), 0)
    bench.begin(record)
    dead, *others = record.players
    post(bench, "spare", "/claim", person=1)
    approve_all(bench, *others)
    bench.advance(SILENCE - 1)
    assert seat_of(bench, "spare") == "signed out"
    bench.advance(3)
    assert seat_of(bench, "spare") == "0" and f"{dead} has moved to another phone." in bench.notices()
    bench.restart()
    assert f"the seat of {dead} moved to another" in bench.client(dead).get("/").text


@every_game
def test_a_host_alone_with_bots_needs_nobody_to_replace_a_dead_phone(game, bench):
    bench.box.parts = frozenset()
    bench.start(game, 1, bots=find_game(game).players[-1] - 1)
    post(bench, "spare", "/claim", person=1)
    bench.advance(SILENCE + 2)
    assert seat_of(bench, "spare") == "0"


@every_secret_game
@pytest.mark.parametrize("tabs", [False, True])
def test_a_game_put_aside_opens_for_its_own_phones_and_not_for_its_names(game, tabs, bench):
    record = first_moves(with_secrets(game), 2)
    host, thief, *_others = names = record.players
    held = phones_of(bench.begin(record))
    post(bench, host, "/evening/new")
    phones = [f"tab {name}" if tabs and name not in (host, thief) else thief for name in names]
    for phone, name in zip(phones, names, strict=True):
        post(bench, phone, "/join", name=name)
    assert post(bench, thief, "/game/resume", id=1) is None
    approve_all(bench, *phones)
    bench.advance(4 * SILENCE)
    assert bench.match is None
    assert f"asks for the seat of {host}" in bench.client(host).get("/").text
    post(bench, thief, "/evening/new")
    join(bench, *reversed(names))
    assert post(bench, names[-1], "/game/resume", id=1) is None
    assert phones_of(bench) == held and len(bench.match.moves) == 2


@every_secret_game
def test_a_shared_phone_covers_itself_after_an_answer_and_shows_nothing_new_unasked(game, bench):
    record = with_secrets(game)
    for name in record.players:
        post(bench, "shared", "/join", name=name)
    bench.begin(first_moves(record, 0))
    table, phone, rng, covered = bench.table, phone_of("shared"), Random(1), 0
    for move in record.moves[:60]:
        holder = rng.choice([move["seat"], rng.randrange(len(record.players))])
        table.call(lambda seat=holder: table.show(phone, seat, listening=True))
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


@every_secret_game
@pytest.mark.parametrize("path", ["/", "/events"])
def test_a_shared_phone_is_covered_after_a_reload_or_a_sleep(game, path, bench):
    record = first_moves(with_secrets(game), 0)
    for name in record.players:
        post(bench, "shared", "/join", name=name)
    bench.begin(record)
    post(bench, "shared", "/show", seat=1)
    assert f"For {record.players[1]} only" in bench.client("shared").get("/").text
    bench.client("shared").get(path).close()
    assert bench.table.snapshot.viewer(phone_of("shared")).seat is None


@every_game
def test_no_rename_or_removal_changes_a_finished_game(game, bench):
    record = finished_record(game, opening=-1)
    bench.begin(record)
    stored, leaders = history.finished(bench.database, 1), history.all_time_leaders(bench.database)
    host = record.players[0]
    assert post(bench, host, "/people/rename", person=2, name="Zed") is None
    assert post(bench, host, "/people/rename", person=1, name=record.players[1]) is None
    assert post(bench, host, "/people/remove", person=2) is None
    bench.restart()
    assert history.finished(bench.database, 1) == stored
    assert history.all_time_leaders(bench.database) == leaders


@every_game
def test_a_restart_keeps_whatever_players_have_tapped(game, bench):
    """Each phone offers the same taps afterwards, and these carry the half-made moves."""

    def offered():
        return [[tap for tap in taps_on(bench, name) if tap[0] != "/consent"] for name in record.players]

    rng = Random(2)
    for opening in (openings(game)[0], openings(game)[-1]):
        record = played_out(opening, 1).record()
        for count in (0, len(record.moves) // 2, len(record.moves) - 1):
            bench.begin(first_moves(record, count))
            for _ in range(4):
                name = record.players[rng.choice(bench.match.awaited)]
                if asks := [sent for path, sent in taps_on(bench, name) if path == "/ask"]:
                    post(bench, name, "/ask", **rng.choice(asks))
                if bench.match.over:
                    break
            if not bench.referee.busy():  # A run against the clock is run again.
                before = offered()
                bench.restart()
                assert offered() == before, count
