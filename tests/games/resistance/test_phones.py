"""Chromium phones against a real server."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.api.record import Playthrough
from companion.table.presence import SILENCE
from tests.games.resistance.cases import NAMES, opening, random_move
from tests.games.resistance.playing import Game
from tests.support.browser import assert_accessible

pytestmark = pytest.mark.browser

CYLONS = [1, 3, 5, 7]
PLOTS = [
    *("opinion-maker", "take-responsibility", "overheard-conversation"),
    *("no-confidence", "in-the-spotlight", "close-eye"),
    *("strong-leader", "open-up", "establish-confidence"),
]
# Waits for the prompt, then taps. One call a vote keeps ten phones quick.
VOTE = """async ([prompt, yes]) => {
  while (!document.querySelector(`[data-prompt="${prompt}"]`)) await new Promise((go) => setTimeout(go, 10));
  document.querySelectorAll(".question .pair button")[yes ? 0 : 1].click();
}"""

# Every box that is drawn, with its colours. Only the held panel's words, and their widths, may differ.
PICTURE = """() => [...document.querySelectorAll("#play *")]
.filter((each) => each.checkVisibility()).map((each) => {
  const { color, backgroundColor, borderColor, font } = getComputedStyle(each);
  const { width, height } = each.getBoundingClientRect();
  const shape = each.matches(".secrets *") ? [] : [width, height, each.firstChild?.nodeValue];
  return [each.tagName, color, backgroundColor, borderColor, font, ...shape];
})"""


class Evening:
    def __init__(self, served, phones):
        self.served = served
        served.begin(opening(10, {"plots": True}, cylons=CYLONS, first=0, plots=PLOTS, briefing=True))
        self.phones = [phones.open(served, name) for name in NAMES]
        self.screen = phones.screen(served)

    def prompt(self, seat):
        return self.served.table.snapshot.match.views[seat].prompt

    def asked(self, seat):
        self.served.until(lambda seen: seat in seen.match.awaited)
        return self.served.caught_up(self.phones[seat])

    def counted(self, moves):
        self.served.until(lambda _seen: len(self.served.table.match.moves) >= moves)
        assert len(self.served.moves) == moves

    def tap(self, seat, label, ticking=()):
        phone, made = self.asked(seat), len(self.served.moves)
        for other in ticking:
            phone.locator(f'.picks input[value="{other}"]').dispatch_event("click")
        phone.locator(".question button", has_text=label).click()  # Two quick taps would be one double tap.
        self.counted(made + 1)

    def give(self, commander, *seats):
        for seat in seats:
            self.tap(commander, "Give", [seat])

    def vote(self, seats, against=()):
        """No phone waits for another's vote to be counted."""
        made = len(self.served.moves)
        for seat, prompt in [(seat, self.prompt(seat)) for seat in seats]:
            self.phones[seat].evaluate(VOTE, [prompt, seat not in against])
        self.counted(made + len(seats))

    def everybody_votes(self, against=()):
        self.vote([2], against)  # Cy is the Opinion Maker.
        self.vote([seat for seat in range(10) if seat != 2], against)

    def secrets(self, seat):
        phone = self.served.caught_up(self.phones[seat])
        assert not phone.is_visible(".secrets")
        phone.dispatch_event("[data-hold]", "pointerdown")
        assert phone.is_visible(".secrets")
        text = phone.inner_text(".secrets")
        phone.dispatch_event("[data-hold]", "pointerup")
        return text


def test_ten_phones_play_with_every_plot_card_through_every_mishap(serve, phones):
    served = serve()
    table = Evening(served, phones)
    screen, tap = table.screen, table.tap

    assert "you, with Di, Flo and Hal" in table.secrets(1).translate({0x2068: None, 0x2069: None})
    table.phones[4].select_option("select[name=character]", label="Kara Thrace")
    for phone in table.phones:
        phone.dispatch_event(".question button", "click")
    table.counted(10)
    expect(screen.locator("#seat-4")).to_contain_text("Kara Thrace")

    # Round 1. Cy takes Opinion Maker from Ed, and Gus overhears Flo.
    table.give(0, 4, 2, 6)
    tap(6, "Play", [5])
    assert "is a Cylon" in table.secrets(6)
    tap(6, "I have seen it")
    table.asked(0).locator('.picks input[value="0"]').tap()
    served.caught_up(table.phones[2]).tap(".take summary")
    table.phones[2].tap(".take button")
    expect(table.phones[0].locator("#seat-2")).to_contain_text("Opinion Maker")
    expect(table.phones[0].locator(".question button")).to_be_disabled()
    tap(0, "Propose this squad 3/3", [1, 2])

    # Nine votes are held back until all are cast, so that they reach the table at once.
    table.vote([2])
    voters, made, held = [seat for seat in range(10) if seat != 2], len(served.moves), []
    old_prompt = table.prompt(8)
    for seat in voters:
        table.phones[seat].route("**/move", lambda route: held.append(route), times=1)
        table.phones[seat].evaluate(VOTE, [table.prompt(seat), seat in (0, 1)])
    while len(held) < 9:
        screen.evaluate("0")
    for route in held:
        route.continue_()
    table.counted(made + 9)
    expect(screen.locator(".verdict")).to_have_text("Squad rejected, 7 to 3.")

    tap(1, "Propose", [0, 1, 2])
    table.vote([2])
    made = len(served.moves)
    # Ana double-taps.
    table.asked(0).locator(".pair button", has_text="For").dblclick()
    table.counted(made + 1)
    # Ivy's answer to the last vote arrives only now.
    late = {"seat": 8, "prompt": old_prompt, "move": {"do": "vote", "yes": True}}
    assert table.phones[8].evaluate("late => Companion.post('/move', late)", late) is None
    expect(table.phones[8].locator("#toast")).to_contain_text("moved on")
    # Bo reloads after voting, and Di before.
    table.vote([1])
    for seat in (1, 3):
        table.phones[seat].reload()
    expect(table.phones[1].locator("#answered")).to_have_text("Your vote is in.")
    table.vote([3, 4], against=[3])
    # The server restarts.
    served.restart()
    table.vote([5, 6, 7, 8], against=[8])
    # Jo's phone dies. Everybody sees who is missing, and Jo moves to another.
    table.phones[9].close()
    for page in (screen, table.phones[4]):
        expect(page.locator("#awaited")).to_have_text(re.compile(r"Waiting for \W?Jo\W?$"))
    table.phones[9] = phones.open(served, language="fr")
    table.phones[9].locator('[data-post="/claim"]', has_text="Jo").tap()
    for phone in table.phones[:9]:
        phone.locator('[data-post="/claim/answer"].primary').tap()
    served.until(lambda seen: not seen.claims[0].undecided)
    served.clock.skip(SILENCE)
    tap(9, "Pour")
    assert len(served.moves) == made + 9
    assert served.table.snapshot.match.views[None].view.ballots[1].vote.votes == tuple(
        seat not in (3, 8) for seat in range(10)
    )

    tap(0, "Failure")
    assert "a Colonist’s card is entered as success" in table.secrets(0)
    tap(1, "Failure")
    tap(2, "Success")
    expect(screen.locator(".verdict")).to_have_text("Mission 1 fails, with 1 failure card.")

    # Round 2. Ed cancels a squad, Gus puts Di in the spotlight, and Ivy looks at Flo's card.
    table.give(2, 4, 6, 8)
    tap(2, "Propose", [0, 2, 4, 6])
    table.everybody_votes()
    tap(4, "Play “No Confidence”")
    tap(3, "Propose", [0, 2, 3, 5])
    table.everybody_votes(against=[4, 6])
    tap(6, "Play", [3])
    tap(3, "Success")
    expect(screen.locator("#pile .success")).to_contain_text("Di")
    for seat, card in [(5, "Failure"), (0, "Success"), (2, "Success")]:
        tap(seat, card)
    tap(8, "Play", [5])
    assert "played failure on mission 2" in table.secrets(8)
    tap(8, "I have seen it")

    # Round 3. Identities are shown, and Hal takes the command after a rejection.
    table.give(4, 7, 0)
    tap(0, "Play", [6])
    tap(6, "I have seen it")
    tap(4, "Play", [2])
    tap(2, "I have seen it")
    tap(4, "Propose", [0, 2, 4, 6])
    table.everybody_votes(against=[1, 3, 5, 7, 9])
    tap(7, "Play “Strong Leader”")
    tap(7, "Propose", [0, 2, 4, 7])
    table.everybody_votes()
    for seat, card in [(7, "Failure"), (0, "Success"), (2, "Success"), (4, "Success")]:
        tap(seat, card)

    for page in (screen, *table.phones):
        expect(page.locator(".unmasked bdi")).to_have_text([NAMES[seat] for seat in CYLONS])
    expect(screen.locator("#timeline .played .failure bdi")).to_have_text(["Bo", "Flo", "Hal"])
    expect(screen.locator("#chart tbody tr")).to_have_count(10)
    expect(screen.locator("#ballots tbody tr")).to_have_count(6)
    assert sum(move["do"] == "vote" for move in served.moves) == 60
    assert Playthrough.of(served.table.match.played.record()).outcome.winners == tuple(CYLONS)


def test_a_cylons_phone_looks_like_a_colonists_and_takes_the_same_taps(serve, phones):
    def looks(cylons):
        game = Game(7, setup={"cylons": cylons})
        game.propose(0, 2)
        game.vote()
        served.begin(game.record())
        served.caught_up(phone).mouse.move(0, 0)
        pictures = [phone.evaluate(PICTURE)]
        phone.get_by_role("button", name="Failure").click()  # Two quick taps would be one double tap.
        phone.wait_for_selector("#answered")
        pictures.append(phone.evaluate(PICTURE))
        phone.hover("[data-hold]")
        phone.mouse.down()
        assert phone.is_visible(".secrets")
        side = phone.inner_text(".identity b")
        pictures.append(phone.evaluate(PICTURE))
        phone.mouse.up()
        assert not phone.is_visible(".secrets")
        return side, pictures

    served = serve()
    served.begin(Game(7).record())
    phone = phones.open(served, "Ana")
    looks([1, 2, 3])  # The fonts load as they are first used.
    phone.evaluate("document.fonts.ready")
    (cylon, first), (colonist, second) = looks([0, 3, 5]), looks([1, 3, 5])
    assert (cylon, colonist) == ("Cylon", "Colonist")
    assert first == second


@pytest.mark.parametrize(("language", "dark"), [("en", False), ("fr", True)])
def test_every_kind_of_screen_is_accessible(serve, phones, language, dark):
    game, rng = (
        Playthrough(opening(10, {"plots": True, "targeted": True, "timer": 60}, briefing=True)),
        Random(4),
    )
    while not game.outcome.over:
        game.play(random_move(game.state, rng))
    last = {state.phase: made for made, state in enumerate(game.states)}
    served = serve()
    # Each theme takes its share of the phases; both take the two busiest.
    for phase in (
        "propose",
        "over",
        *(("briefing", "plot", "mission") if dark else ("give", "look", "vote")),
    ):
        served.begin(replace(game.record(), moves=game.moves[: last[phase]]))
        name = NAMES[next(iter(served.state.waiting), 0)]
        with phones.open(served, name, language=language, dark=dark) as phone:
            assert_accessible(phone)
        if phase == ("over" if dark else "propose"):
            with phones.screen(served, language=language, dark=dark) as screen:
                assert_accessible(screen)
