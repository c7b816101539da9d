from companion.table.table import IDLE_AFTER
from tests.support.bench import NAMES, Bench
from tests.support.games import finished_record, first_moves
from tests.support.resistance import YES, voting, won_by_the_cylons


def post(bench, phone, path, **body):
    """The refusal, or None."""
    return bench.client(phone).post(path, json=body).json.get("error")


def join(bench, *names):
    for name in names:
        assert post(bench, name, "/join", name=name) is None


def names(bench):
    return [person.name for person in bench.table.evening.people]


def seat_of(bench, phone):
    page = bench.client(phone).get("/").text
    return page.split('data-seat="')[1].split('"')[0] if "data-seat" in page else "signed out"


def test_the_first_to_join_hosts_and_a_double_tap_joins_once(bench):
    join(bench, "Ana", "Ana", "Bo")
    assert names(bench) == ["Ana", "Bo"]
    assert post(bench, "Bo", "/people/bot") == "Only the host can do that."
    assert post(bench, "Ana", "/people/bot") is None


def test_the_host_renames_reorders_removes_hands_over_and_locks(bench):
    join(bench, "Ana", "Bo", "Cy")
    assert post(bench, "Ana", "/people/rename", person=2, name="cy")
    post(bench, "Ana", "/people/rename", person=2, name="Bob")
    post(bench, "Ana", "/people/shift", person=3, places=-5)
    assert names(bench) == ["Cy", "Ana", "Bob"]
    assert post(bench, "Bo", "/people/remove", person=3) == "Only the host can do that."
    assert post(bench, "Ana", "/people/remove", person=1) == "Hand over hosting before you leave."
    post(bench, "Ana", "/people/host", person=2)
    post(bench, "Bo", "/people/remove", person=1)
    post(bench, "Bo", "/evening/settings", locked=True)
    bench.restart()
    assert names(bench) == ["Cy", "Bob"]
    assert post(bench, "Ana", "/join", name="Ana") == "The host has locked the table."


def test_the_same_people_go_from_game_to_game_and_latecomers_watch(bench):
    bench.begin(won_by_the_cylons())
    join(bench, "Late")
    assert seat_of(bench, "Late") == "null"
    post(bench, "Ana", "/game/put-away")
    post(bench, "Late", "/people/seat", person=6, seated=True)
    post(bench, "Ana", "/game/choose", game="turing")
    assert post(bench, "Ana", "/game/start") is None
    assert bench.match.names == [*NAMES[:5], "Late"]


def test_a_game_does_not_start_with_the_wrong_number_or_an_unknown_choice(bench):
    join(bench, "Ana", "Bo", "Cy")
    assert post(bench, "Ana", "/game/start") == "Protocol SIT needs 2 players, not 3."
    assert "cannot be set" in post(bench, "Ana", "/game/choose", game="turing", chosen={"mode": "nonsense"})


def test_a_player_cannot_be_removed_from_under_a_game(bench):
    bench.begin(voting())
    assert "Bo is playing" in post(bench, "Ana", "/people/remove", person=2)


def test_a_rename_follows_the_player_into_the_game_and_the_leaderboard(bench):
    bench.begin(won_by_the_cylons())
    post(bench, "Ana", "/people/rename", person=3, name="Cyrus")
    assert "Cyrus and Di win!" in bench.page(0)
    history = bench.client("Ana").get("/history").text
    assert history.count("<bdi>Cyrus</bdi>") == 3 and "<bdi>Cy</bdi>" not in history


def test_a_seat_moves_with_the_hosts_approval_and_the_old_phone_is_signed_out(bench):
    bench.begin(voting())
    post(bench, "new phone", "/claim", person=3)
    assert seat_of(bench, "new phone") == "signed out"
    assert post(bench, "Bo", "/claim/answer", claim=1, approve=True) == "Only the host can do that."
    assert post(bench, "Ana", "/claim/answer", claim=1, approve=True) is None
    assert (seat_of(bench, "new phone"), seat_of(bench, "Cy")) == ("2", "signed out")
    assert "Cy has moved to another phone." in bench.page(4)


def test_the_hosts_seat_moves_with_another_players_approval_but_not_the_askers(bench):
    bench.begin(voting())
    post(bench, "Bo", "/claim", person=1)
    assert post(bench, "Bo", "/claim/answer", claim=1, approve=True)
    assert post(bench, "Cy", "/claim/answer", claim=1, approve=True) is None
    assert post(bench, "Bo", "/people/bot") is None


def test_the_box_approves_the_hosts_seat_and_no_other(bench):
    join(bench, "Ana", "Bo")
    post(bench, "thief", "/claim", person=2)
    bench.press("table")
    post(bench, "spare", "/claim", person=1)
    bench.press("table")
    assert post(bench, "spare", "/people/bot") is None
    assert post(bench, "thief", "/evening/resume") == "Join the table first."


def test_a_press_meant_for_the_game_does_not_give_the_table_to_a_stranger(bench):
    bench.begin(first_moves(finished_record("protocol-sit"), 2))
    post(bench, "thief", "/claim", person=1)
    bench.press("table")
    assert seat_of(bench, "thief") == "signed out"
    bench.edge("table", "down")
    bench.edge("table", "held")
    assert seat_of(bench, "thief") == "0"


def test_a_shared_phone_shows_a_seat_only_from_behind_the_cover(bench):
    for name in NAMES[:5]:
        post(bench, "Ana" if name in ("Ana", "Cy") else name, "/join", name=name)
    bench.begin(voting())
    assert seat_of(bench, "Ana") == "null"
    assert post(bench, "Ana", "/show", seat=1) == "That seat is not on this phone."
    post(bench, "Ana", "/show", seat=2)
    assert seat_of(bench, "Ana") == "2"
    bench.restart()
    assert seat_of(bench, "Ana") == "null"


def test_without_secrets_a_shared_phone_follows_the_turn(bench):
    post(bench, "Ana", "/join", name="Ana")
    post(bench, "Ana", "/join", name="Bo")
    record = finished_record("protocol-sit")
    for moves, seat in ((0, "1"), (1, "0")):
        bench.begin(first_moves(record, moves))
        assert seat_of(bench, "Ana") == seat


def test_a_game_put_aside_resumes_on_a_later_evening_once_its_players_are_there(bench):
    bench.begin(voting())
    bench.move(1, YES)
    post(bench, "Ana", "/evening/new")
    join(bench, "Ed", "Di", "Cy")
    assert post(bench, "Ed", "/game/resume", id=1) == "This game needs Ana and Bo to join first."
    join(bench, "BO", "Ana")
    assert post(bench, "Ed", "/game/resume", id=1) is None
    assert (seat_of(bench, "BO"), bench.match.awaited) == ("1", (0, 2, 3, 4))


def test_a_stranger_may_begin_a_new_evening_only_at_an_idle_table(bench):
    bench.begin(voting())
    assert post(bench, "guest", "/evening/new") == "Only the host can do that."
    bench.advance(IDLE_AFTER + 1)
    assert "Begin a new evening" in bench.client("guest").get("/").text
    post(bench, "Bo", "/evening/resume")
    assert post(bench, "guest", "/evening/new")
    bench.advance(IDLE_AFTER + 1)
    assert post(bench, "guest", "/evening/new") is None
    assert names(bench) == [] and len(bench.table.snapshot.aside) == 1


def test_a_power_cut_leaves_the_table_idle_and_a_mere_restart_does_not(tmp_path):
    with Bench(tmp_path, boot="monday") as bench:
        bench.begin(voting())
        bench.restart()
        assert not bench.table.snapshot.idle
        bench.gear["boot"] = "friday"
        bench.restart()
        assert bench.table.snapshot.idle and bench.match.awaited == (0, 1, 2, 3, 4)
