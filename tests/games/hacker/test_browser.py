"""Whole games in Chromium. The buttons go through mock pins, and the test pushes the clock forward."""

from random import Random

import pytest
from playwright.sync_api import expect

from companion.api.sounds import BUZZ
from companion.api.testing import as_record, first_moves
from companion.cli.replay import replay
from companion.games.hacker.pages import bill
from companion.games.hacker.rules.state import DECK, tally
from companion.games.hacker.stopwatch import ALL_CLEAR, START
from companion.testing.bench import phone_of, seat_people
from hardware.mock import MockBox
from hardware.pins import Pins
from tests.games.hacker.cases import NAMES, opening
from tests.hardware.waiting import until
from tests.support.browser import PATIENCE, assert_accessible
from tests.support.games import cases
from tests.support.simulated import Simulated

pytestmark = pytest.mark.browser


def with_tones(clock):
    return MockBox(Pins(passive=True), clock=clock)


class Evening:
    """Everybody on a phone of their own, and a shared screen."""

    def __init__(self, served, phones, players, **chosen):
        self.served, self.players, self.presses = served, players, []
        served.box.listen(self.presses.append)
        served.table.call(lambda: seat_people(served.table, NAMES[:players]))
        served.start("hacker", **chosen)
        self.pages = [
            phones.open(served, name, language="fr" if seat == 1 else "en", dark=seat % 2 == 1)
            for seat, name in enumerate(NAMES[:players])
        ]
        self.screen = phones.screen(served)

    def phone(self, seat):
        return self.served.caught_up(self.pages[seat])

    def tap(self, seat, selector):
        """Tap something that makes a move, and wait for the move."""
        made, page = len(self.served.moves), self.phone(seat)
        page.locator(selector).first.dispatch_event("click")
        self.served.until(lambda _snapshot: len(self.served.table.match.moves) > made)

    def press(self, button, after=0):
        """Returns the time that the box gave it. The pin reads a test's clock a moment apart from the box."""
        self.served.clock.skip(after)
        self.served.box.tap(button)
        self.served.settle()
        return next(press.at for press in reversed(self.presses) if press.kind == "down")

    def hear(self, sound, since):
        """Wait for the buzzer's pin to have a sound's last pitch, and say when it took it.

        The clock is pushed forward, so the sound before may have left the pin on that very pitch.
        """

        def heard():
            history = self.served.box.buzzer_history
            first = max(0, sum(change.at < since for change in history) - 1)
            return next((change for change in history[first:] if change.hertz == sound[-1].hertz), None)

        return until(heard, PATIENCE).at

    def run(self, meanwhile=None):
        left = self.press("table", after=2)
        if meanwhile:
            meanwhile(left)
        at_bank = self.press("bank", after=2)
        back = self.press("table", after=2)
        run = self.served.state.runs[-1]
        assert (run.bank_ms, run.ms) == pytest.approx((1000 * (at_bank - left), 1000 * (back - left)), abs=1)
        return back

    def overrun(self, left):
        self.hear(START, left)
        self.served.clock.skip(left + 59.9 - self.served.clock())
        assert self.hear(BUZZ, left) >= left + 60
        expect(self.screen.locator("#hacker-stage")).to_contain_text("Time is up!")
        expect(self.screen.locator("#hacker-digits")).to_contain_text("+")

    def check_the_end(self, scores):
        expect(self.screen.locator("#hacker-chart .track")).to_have_count(4 * self.players)
        richest = sorted(scores, reverse=True)
        for page in (self.screen, self.pages[1]):
            expect(page.locator("#hacker-money b")).to_have_text([str(score) for score in richest])
        expect(self.screen.locator(".step-1")).to_contain_text(NAMES[scores.index(richest[0])])
        link = self.pages[0].locator("#result a[download]").get_attribute("href")
        record = self.pages[0].evaluate("link => fetch(link).then(reply => reply.json())", link)
        assert replay(as_record(record))["scores"] == scores


@pytest.mark.parametrize("players", [4, 7])
def test_a_game_with_cards(serve, phones, players):
    """Four people count with the camera, and seven tap their bills in."""
    sim = Simulated(serve, box=with_tones) if players == 4 else None
    served = sim.served if sim else serve(box=with_tones)
    evening = Evening(served, phones, players, limit="60", scrambling=True, encryption=True)
    for number in range(1, 5):
        expect(evening.screen.locator("#hacker-stage")).to_contain_text(f"Round {number} of 4")
        for turn in range(players):
            back = evening.run(evening.overrun if (number, turn) == (1, 1) else None)
        if number == 1:
            evening.hear(ALL_CLEAR, back)
        expect(evening.screen.locator("#hacker-guide")).to_contain_text("Encryption")
        for _defender in range(players):
            evening.press("table", after=2)
    assert [run.late for run in served.state.runs] == [n == 1 for n in range(4 * players)]

    markers, scores = Random(players).sample(range(42), 6 * players), [0] * players
    for turn, seat in enumerate(served.state.order):
        own, page = markers[6 * turn : 6 * turn + 6], evening.phone(seat)
        if sim:
            sim.lay_cards([bill(marker) for marker in own])
        else:
            for marker in own:
                page.locator(f".tally > :nth-child({DECK[marker]}) button").last.dispatch_event("click")
        scores[seat] = sum(DECK[marker] for marker in own)
        expect(page.locator(".tally b")).to_have_text([f"× {n}" for n in tally(tuple(DECK[m] for m in own))])
        if sim and turn == 0:
            assert_accessible(page)
        evening.tap(seat, "#hacker-confirm")
    evening.check_the_end(scores)


@pytest.mark.parametrize("players", [4, 7])
def test_a_game_without_cards(serve, phones, players):
    served = serve(box=with_tones)
    variants = dict.fromkeys(("scrambling", "encryption", "forfeit"), players == 7)
    evening = Evening(served, phones, players, mode="phones", limit="60", **variants)

    def sneak(_left):
        state = served.state
        runner, seat = state.current, (state.current + 1) % players
        account = f"#account-{state.opaque_id(3 * runner)}"
        page, laid = evening.phone(seat), len(state.stacks[3 * runner])
        page.locator(f"{account} [data-infect]").hover()
        page.mouse.down()
        # The hold may have run its course by the time a busy machine looks, so the table is asked.
        served.until(
            lambda seen: seen.match.views[None].live.holds or served.table.match.state.home != state.home
        )
        served.clock.skip(1.5)
        page.mouse.up()
        expect(evening.screen.locator(f"{account} .viruses")).to_contain_text(str(laid + 1))
        expect(evening.pages[runner].locator("#hacker-away")).to_be_visible()
        expect(evening.pages[runner].locator(".account")).to_have_count(0)

    while (state := served.state).phase != "over":
        seat = served.table.snapshot.match.awaited[0]
        match served.table.snapshot.match.views[seat].view.task:
            case "credit":
                evening.tap(seat, f"#account-{state.opaque_id(3 * seat)} button.target")
            case "defend":
                evening.tap(seat, ".suspects button")
            case "steal":
                evening.tap(seat, "#hacker-steal button")
            case _:
                late = (state.round, state.turn) == (1, 2)
                back = evening.run(evening.overrun if late else sneak if state.turn < 2 else None)
                if (state.round, state.turn) == (1, players - 1):
                    evening.hear(ALL_CLEAR, back)
    assert {"infect", "defend", "steal"} <= {move["do"] for move in served.moves}
    assert len(state.pile) == 42 - 6 * players + variants["forfeit"]
    evening.check_the_end([sum(map(sum, state.accounts[3 * seat : 3 * seat + 3])) for seat in range(players)])
    if players == 4:
        assert_accessible(evening.pages[1])


def test_a_name_shows_only_while_a_finger_stays_and_a_spare_phone_stands_in(serve, phones, monkeypatch):
    monkeypatch.setattr("companion.games.hacker.sneaking.Sneaking.hold.__defaults__", (3600,))
    served = serve(box=with_tones)
    served.table.call(lambda: seat_people(served.table, NAMES[:4]))
    deal = [{"seat": seat, "do": "credit", "account": 3 * seat} for seat in (0, 0, 1, 1, 2, 2, 3, 3)]
    served.begin(as_record(opening(4, {"first": 0}, limit_ms=None) | {"moves": deal}))
    bo, screen, spare = phones.open(served, "Bo"), phones.screen(served), phones.join(served, "Spare")
    spare.click("#hacker-stand-in summary")
    spare.click("#hacker-press")
    bo.locator("[data-infect]").first.focus()
    bo.keyboard.down("Space")
    expect(screen.locator(".hands")).to_have_text("Bo")
    assert_accessible(bo)
    for let_go in (lambda: bo.keyboard.up("Space"), bo.locator("[data-infect]").first.tap):
        with bo.expect_response(lambda reply: "release" in (reply.request.post_data or "")):
            let_go()
        assert not served.table.snapshot.match.views[None].live.holds
        expect(screen.locator(".hands")).to_have_count(0)

    spare.click("#hacker-bank")
    bo.click("#hacker-limits summary")
    bo.select_option("#hacker-limit select", "20")
    expect(bo.locator("#hacker-limits summary")).to_contain_text("20 s")
    bo.click("#hacker-pause")
    expect(screen.locator("#hacker-stage")).to_contain_text("Paused.")
    spare.click("#hacker-resume")
    expect(screen.locator("#hacker-stage")).to_contain_text("At the bank in")
    served.clock.skip(2)
    served.box.tap("table")
    expect(screen.locator("#hacker-order")).to_contain_text("≈")
    assert not any(served.state.stacks)


def test_a_double_tap_on_confirm_leaves_the_next_players_count_alone(serve, phones):
    served = serve()
    played = cases("hacker").played_out(as_record(opening(4, cards=True)), 1)
    counting = [state.phase for state in played.states].index("counting")
    served.table.call(lambda: [served.table.seating.join(phone_of("Ana"), name) for name in NAMES[:4]])
    served.begin(first_moves(played.record(), counting))
    page = phones.open(served, "Ana")
    page.get_by_label("One more 2").tap()
    confirm = page.locator("#hacker-confirm")
    expect(confirm).to_have_text("Confirm 2")
    confirm.tap()
    expect(confirm).to_have_text("Confirm 0")
    confirm.dispatch_event("click", {"detail": 2})
    page.get_by_label("One more 3").tap()
    expect(confirm).to_have_text("Confirm 3")
    assert [move["bills"] for move in served.moves[counting:]] == [[0, 1, 0]]
