from random import Random

import pytest
from msgspec.structs import replace

from companion.api import sounds
from companion.api.testing import first_moves
from companion.base.errors import Refusal
from companion.base.text import Text
from companion.table.undo import Undo
from companion.testing.bench import play_at
from tests.support.games import cases
from tests.support.resistance import NO, YES, five_players, voting, won_by_the_cylons


def votes(bench):
    return [(move["seat"], move["yes"]) for move in bench.match.moves if move["do"] == "vote"]


def test_answers_to_one_question_all_count(bench):
    bench.begin(voting())
    prompts = [bench.match.prompt(seat) for seat in range(5)]
    for seat, prompt in enumerate(prompts):
        bench.move(seat, YES, prompt)
    assert votes(bench) == [(seat, True) for seat in range(5)]


def test_a_repeat_counts_once_even_after_a_restart(bench):
    bench.begin(voting())
    prompt = bench.match.prompt(1)
    bench.move(1, YES, prompt)
    bench.move(1, YES, prompt)
    bench.restart()
    bench.move(1, YES, prompt)
    assert votes(bench) == [(1, True)]


def test_an_answer_to_an_old_prompt_is_refused(bench):
    bench.begin(voting())
    prompt = bench.match.prompt(1)
    bench.move(1, YES, prompt)
    with pytest.raises(Refusal, match="moved on"):
        bench.move(1, NO, prompt)


def test_a_late_repeat_does_not_remake_a_move_that_was_undone(bench):
    bench.begin(voting())
    prompt = bench.match.prompt(1)
    bench.move(1, YES, prompt)
    bench.undo(1)
    bench.agree()
    with pytest.raises(Refusal, match="moved on"):
        bench.move(1, YES, prompt)
    assert votes(bench) == []


@pytest.mark.parametrize("key", ["seat", "Seat", " SEAT "])
def test_a_phone_moves_only_for_its_own_seat(bench, key):
    bench.begin(voting())
    bench.move(1, {**YES, key: 2})
    assert votes(bench) == [(1, True)]
    sent = {"seat": 2, "prompt": bench.match.prompt(2), "move": YES}
    assert bench.client("Bo").post("/move", json=sent).json == {"error": "That seat is not on this phone."}


def test_undo_needs_no_consent_without_secrets_and_a_double_tap_undoes_one_move(bench):
    bench.begin(first_moves(cases("protocol-sit").finished_record(), 4))
    phone, turn = bench.client("Bo"), bench.table.snapshot.match.undo[1].token
    for _ in range(2):
        assert phone.post("/undo", json={"turn": turn}).status_code == 200
    assert "Taken back: Bo’s move." in bench.notices()
    bench.restart()
    assert len(bench.match.moves) == 3


def all_voted(bench):
    bench.begin(voting())
    for seat in range(5):
        bench.move(seat, YES)
    bench.advance(30)


def test_undoing_what_was_seen_waits_for_everyone_and_is_announced(bench):
    all_voted(bench)
    bench.undo(0)
    assert bench.table.snapshot.poll.waiting == (1, 2, 3, 4)
    assert "Ana asks to take back Ana’s vote." in bench.page(3)
    assert len(votes(bench)) == 5
    bench.agree()
    assert len(votes(bench)) < 5
    assert "Taken back: Ana’s vote." in bench.notices()


def test_one_no_ends_the_question(bench):
    all_voted(bench)
    bench.undo(0)
    bench.client("Cy").post("/consent", json={"poll": bench.table.snapshot.poll.id, "agree": False})
    assert bench.table.snapshot.poll is None
    assert len(votes(bench)) == 5
    assert "Cy said no, so the game stays as it is." in bench.notices()


def test_consent_does_not_carry_over_to_a_later_move(bench):
    all_voted(bench)
    bench.undo(0)
    poll = bench.table.snapshot.poll
    bench.move(0, {"do": "mission", "success": True})
    assert bench.client("Cy").post("/consent", json={"poll": poll.id, "agree": True}).status_code == 409


def test_dealing_again_needs_everyone_and_leaves_the_old_deal_closed(bench):
    bench.start("resistance", 5)
    seed = bench.match.played.chance.seed
    bench.client("Bo").post("/redeal")
    assert bench.match.played.chance.seed == seed
    bench.agree()
    assert bench.match.played.chance.seed != seed
    assert bench.client("Ana").get("/history/1.json").status_code == 404
    bench.client("Ana").post("/game/put-away")
    assert [game.id for game in bench.table.snapshot.aside] == [2]


def test_undoing_the_last_move_reopens_a_game_and_uncounts_it(bench):
    bench.begin(won_by_the_cylons())
    assert "Cy" in bench.client("Ana").get("/history").text
    bench.undo(0)
    bench.agree()
    assert not bench.match.over
    assert "Cy" not in bench.client("Ana").get("/history").text
    assert bench.client("Ana").get("/history/1.json").status_code == 404


def test_bots_fill_their_seats(bench):
    bench.begin(five_players(), bots=range(5))
    bench.advance(3600)
    assert bench.match.over


def test_undo_acts_on_release(bench):
    bench.begin(first_moves(cases("protocol-sit").finished_record(), 4))
    bench.edge("undo", "down")
    assert len(bench.match.moves) == 4
    bench.edge("undo", "up")
    assert len(bench.match.moves) == 3
    assert sounds.UNDONE in bench.box.heard()


def test_a_press_that_cannot_be_obeyed_says_so(bench):
    bench.begin(five_players())
    bench.press("undo")
    assert bench.box.heard()[-1] == sounds.NOT_NOW
    assert bench.notices() == ["There is nothing to undo."]


def test_a_screen_that_fails_leaves_undo_and_the_hosts_menu_in_reach(bench, monkeypatch):
    bench.begin(voting())
    bench.app.testing = False
    monkeypatch.setattr(bench.referee, "view", lambda seat: "not what its template expects")
    monkeypatch.setattr(bench.match.rules, "view", lambda state, seat: None)
    bench.table.call(lambda: None)
    page = bench.page(0)
    assert "cannot be drawn" in page and "Put the game aside" in page and "/undo" in page


def test_a_game_that_cannot_be_shown_is_put_aside_at_start_up(bench, monkeypatch):
    bench.begin(voting())
    monkeypatch.setattr(bench.match.rules, "view", lambda state, seat: 1 / 0)
    bench.restart()
    assert bench.table.match is None and len(bench.table.snapshot.aside) == 1
    assert "could not be resumed" in bench.notices()[0]


def test_a_games_notices_leave_the_table_with_it(bench):
    bench.begin(voting())
    bench.move(0, YES)
    bench.undo(0)
    assert bench.notices() == ["Taken back: Ana’s vote."]
    bench.table.call(bench.table.lobby.put_away)
    assert bench.notices() == []


def test_an_undo_leaves_other_votes_and_those_on_their_way(bench):
    bench.begin(voting())
    prompts = [bench.match.prompt(seat) for seat in range(5)]
    bench.move(1, YES)
    bench.move(2, NO)
    bench.undo(1)
    bench.restart()
    bench.move(2, NO, prompts[2])
    bench.move(3, YES, prompts[3])
    assert votes(bench) == [(2, False), (3, True)]


def test_the_boxs_undo_asks_whose_secret_move_it_is(bench):
    bench.begin(voting()).move(2, NO)
    bench.press("undo")
    assert votes(bench) == [(2, False)] and bench.table.snapshot.poll.waiting == (2,)


def test_an_undo_on_a_full_disk_changes_nothing(bench, monkeypatch):
    def full(*_arguments):
        raise Refusal(Text("The disk is full."))

    bench.begin(voting())
    for seat in (1, 2):
        bench.move(seat, YES)
    monkeypatch.setattr("companion.store.games.update", full)
    with pytest.raises(Refusal, match="full"):
        bench.undo(1)
    assert votes(bench) == [(1, True), (2, True)] and bench.match.awaited == (0, 3, 4)


@pytest.mark.parametrize("game", ["resistance", "hacker", "dr2d", "turing"])
def test_undo_offers_after_each_move_what_it_would_after_a_restart(bench, game):
    bench.begin(cases(game).records[0])
    live, rng = bench.table.tonight.game, Random(1)
    for number in range(40):
        if number % 9 == 8:
            bench.table.call(lambda: live.match.take_back([len(live.match.moves) - 1]))
        elif not live.match.over:
            play_at(bench.table, cases(game).random_move(bench.state, rng))
        fresh, seats = Undo(live.match, live.referee, live.tableside), range(len(live.match.seats))
        assert [*map(live.undo._target, seats)] == [*map(fresh._target, seats)]


def test_a_game_starts_from_one_reading_of_the_shelf_and_forgets_a_choice_that_is_gone(bench, monkeypatch):
    table, game = bench.start("dr2d", 2).table, bench.match.game
    table.call(table.lobby.put_away)
    choice = next(choice for choice, _value in table.snapshot.choices if choice.values)
    table.call(lambda: table.tonight.save(replace(table.evening, chosen={game.id: {choice.key: "deleted"}})))
    readings, read = [], type(game).choices
    monkeypatch.setattr(type(game), "choices", lambda *given: readings.append(1) or read(*given))
    table.call(table.lobby.start)
    assert readings == [1] and table.evening.chosen == {game.id: {choice.key: choice.default}}
