import pytest
from playwright.sync_api import expect

from companion.api.record import to_record
from companion.cli.replay import replay
from companion.games.turing.album import Album
from tests.games.turing.cases import NAMES, opening
from tests.games.turing.photographs import photo, png_that_claims
from tests.support.browser import assert_accessible, wait_for_picture

pytestmark = pytest.mark.browser
BUTTONS = {"L": """[data-move*='"L"']""", "R": """[data-move*='"R"']""", "pass": ".answers .pass"}
ALL_SHOWN = (
    "() => [...document.querySelectorAll('.picture img:not([loading])')].every((image) => image.naturalWidth)"
)
HOLD_UP = """() => {
  const send = window.fetch;
  window.letGo = null;
  window.fetch = (...request) => {
    window.fetch = send;
    return new Promise((done) => (window.letGo = () => done(send(...request))));
  };
}"""


class Players:
    """Each move waits until the table has it. It is clicked, since two quick taps count as one."""

    def __init__(self, served, pages):
        self.served, self.pages = served, pages

    def phone(self, seat):
        return self.served.caught_up(self.pages[seat])

    def after(self, count, tap):
        expected = len(self.served.moves) + count
        tap()
        self.served.until(lambda _snapshot: len(self.served.moves) >= expected)
        assert len(self.served.moves) == expected

    def lay(self, seat):
        page = self.phone(seat)
        page.locator(".held label").last.click()
        self.after(1, lambda: page.click(".lay"))

    def answer(self, seat, answer):
        self.after(1, lambda: self.phone(seat).click(BUTTONS[answer]))

    def held_up(self, seat, answer):
        """A tap whose request stays in the air until it is told to continue."""
        page = self.phone(seat)
        page.evaluate(HOLD_UP)
        page.click(BUTTONS[answer])
        page.wait_for_function("() => window.letGo")
        return lambda: page.evaluate("letGo()")

    def at_once(self, answers):
        taps = [self.held_up(seat, answer) for seat, answer in answers.items()]
        self.after(len(taps), lambda: [let_go() for let_go in taps])


def test_four_phones_play_a_game_through_every_mishap(serve, phones):
    served = serve()
    served.begin(to_record(opening(4, setup={"first": 0, "machine": ["L", "R", "R", "L"]})))
    pages = [phones.open(served, name, dark=name == "Bo") for name in NAMES[:4]]
    fetched = [[] for _page in pages]
    for page, addresses in zip(pages, fetched, strict=True):
        page.on("request", lambda request, addresses=addresses: addresses.append(request.url))
    ana, bo, cy, di = pages
    table = Players(served, pages)

    # Round 1. A card enlarges at a tap, and everybody votes at once.
    ana.wait_for_function(ALL_SHOWN)
    ana.locator(".held .picture").last.tap()
    wait_for_picture(ana, "dialog img")
    assert ana.locator("dialog img").bounding_box()["width"] > 320
    ana.tap("dialog")
    assert_accessible(ana)
    table.lay(0)
    table.at_once({1: "R", 2: "R", 3: "L"})
    assert served.state.scores == (6, 3, 3, 0)
    assert not [address for address in fetched[2] + fetched[3] if "/hand/" in address]

    # Round 2. Ana taps twice. Cy's first answer to pair 1 arrives when pair 2 is on the table.
    table.lay(1)
    table.after(
        1,
        lambda: table.phone(0).evaluate(
            "(on) => [1, 2].forEach(() => document.querySelector(on).click())", BUTTONS["L"]
        ),
    )
    delayed = table.held_up(2, "R")
    table.answer(2, "pass")
    expect(ana.locator("#awaited")).to_have_text("Waiting for Di")
    table.after(1, lambda: table.phone(3).dblclick(BUTTONS["pass"]))
    table.lay(1)
    delayed()
    expect(cy.locator("#toast")).to_contain_text("The game has moved on")
    assert served.state.awaited == (2, 3)

    # Di votes, and both reload in mid-vote: the vote stands, and so does the question.
    table.answer(3, "L")
    cy.reload()
    di.reload()
    expect(di.locator(".prompt")).to_have_text("Your vote is face down.")
    expect(di.locator(".secret")).to_have_css("opacity", "0")
    di.hover(".peek")
    di.mouse.down()
    expect(di.locator(".secret")).to_have_css("opacity", "1")
    expect(di.locator(".secret")).to_have_text("You voted for the left row.")
    di.mouse.up()
    table.answer(2, "R")
    assert served.state.scores == (9, 8, 3, 2)
    assert_accessible(table.phone(1))

    # Round 3. The Responder's phone is given up with a hand on it, and everybody is told who is awaited.
    hand = table.phone(2).locator(".held img").evaluate_all("(images) => images.map((image) => image.alt)")
    held_address = cy.locator(".held img").first.get_attribute("src")
    expect(di.locator("#awaited")).to_contain_text("Cy")
    pages[2] = new_phone = phones.open(served, language="fr")
    new_phone.get_by_role("button", name="Cy").tap()
    cy.get_by_role("button", name="Move the seat").tap()
    expect(cy.locator("#join")).to_be_visible()
    assert cy.evaluate("(address) => fetch(address).then((reply) => reply.status)", held_address) == 403
    expect(new_phone.locator(".held img")).to_have_count(len(hand))
    expect(new_phone.locator(".brief")).to_contain_text("Répondeur")
    cy.close()
    table.lay(2)

    # The server restarts between two votes.
    table.answer(0, "L")
    table.answer(1, "pass")
    served.restart()
    table.answer(3, "pass")
    table.lay(2)
    table.at_once({1: "pass", 3: "pass"})
    table.lay(2)
    expect(table.phone(1).locator(BUTTONS["pass"])).to_have_count(0)
    bo.wait_for_function(ALL_SHOWN)
    assert_accessible(bo)
    table.at_once({1: "L", 3: "R"})

    table.lay(3)
    table.at_once({0: "L", 1: "R", 2: "R"})
    expect(di.locator("#result")).to_contain_text("Ana")
    expect(di.locator(".sheet .total")).to_have_text(["12", "12", "10", "8"])
    expect(di.locator(".sheet .apart")).to_have_text(["6", "5", "4", "6"])
    record = ana.evaluate("fetch('/history/1.json').then((reply) => reply.json())")
    assert sum(move["do"] == "vote" for move in record["moves"]) == 12
    assert replay(to_record(record))["winners"] == [0]


def test_the_host_uploads_a_deck_and_plays_it_against_a_bot(serve, phones):
    def file(name, data):
        return {"name": name, "mimeType": "image/jpeg", "buffer": data}

    served = serve()
    album = Album(served.table.parts.shelf.folder("turing"))
    ana = phones.join(served, "Ana")
    ana.tap("#tile-turing")
    ana.get_by_role("link", name="Use your own pictures").tap()
    ana.wait_for_url("**/turing/pictures")
    big = served.folder / "big.jpg"
    big.write_bytes(photo(0).ljust(25_000_001, b"\0"))
    ana.set_input_files("#turing-files", big)
    expect(ana.locator("#refused")).to_have_text("big.jpg: It is larger than the limit of 25 MB.")
    expect(ana.locator("#sending")).to_be_hidden()

    bad = [file("<b>notes</b>.jpg", b"words"), file("poster.png", png_that_claims(9000, 9000))]
    ana.set_input_files("#turing-files", [*bad, *(file(f"{n}.jpg", photo(n)) for n in range(59))])
    expect(ana.locator("#draft")).to_contain_text("only 59 pictures, and needs at least 60")
    expect(ana.locator("#refused p")).to_have_text(
        [
            "<b>notes</b>.jpg: This is not a JPEG, HEIC, PNG, WebP or AVIF picture, or it is damaged.",
            "poster.png: This picture has more than 60 megapixels. Send a smaller one.",
        ]
    )
    assert album.deck() == ()
    assert_accessible(ana)
    ana.set_input_files("#turing-files", [file(f"{n}.jpg", photo(n)) for n in (59, 60)])
    expect(ana.locator("#use-draft")).to_contain_text("61")
    ana.get_by_role("button", name="Remove picture 1", exact=True).tap()
    ana.get_by_role("button", name="Play with these 60 pictures").tap()
    expect(ana.locator("#deck-in-use")).to_contain_text("Your own 60 pictures")

    ana.goto("/")
    served.start("turing", bots=1, mode="cooperative", deck="uploaded")
    table = Players(served, [ana])
    while not (match := served.until(lambda now: now.match.outcome or 0 in now.match.awaited).match).outcome:
        page = table.phone(0)
        page.wait_for_function(ALL_SHOWN)
        assert wait_for_picture(page, ".brief img") == 48
        if match.views[0].view.hand:
            page.locator(".held label").first.click()
        page.click(".lay" if match.views[0].view.hand else BUTTONS["L"])
        served.until(lambda now, asked=match.views[0].prompt: now.match.views[0].prompt != asked)
    expect(ana.locator("#team-score")).to_contain_text("of the 4 points")


def test_a_physical_deck_shows_no_picture_and_keeps_the_side_under_a_finger(serve, phones):
    served = serve()
    served.begin(to_record(opening(2, setup={"first": 0, "machine": ["R"]}, mode="gnirut", deck="physical")))
    ana, screen = phones.open(served, "Ana", language="fr"), phones.screen(served)
    expect(ana.locator(".secret")).to_have_css("opacity", "0")
    expect(ana.locator(".secret")).to_have_text("La Machine est à droite.")
    assert_accessible(ana)
    ana.tap(".lay")
    expect(screen.locator(".laid")).to_have_text("1 pair is on the table.")
    served.table.call(lambda: served.table.tonight.game.play(1, {"do": "vote", "side": "L"}))
    expect(screen.locator(".human")).to_contain_text("Bo ✓ +3")
    assert ana.locator(".picture").count() == screen.locator(".picture").count() == 0
    assert_accessible(screen)
