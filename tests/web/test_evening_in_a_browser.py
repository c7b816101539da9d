import pytest
from playwright.sync_api import expect

from companion.testing.bench import phone_of, play_at
from tests.support.browser import assert_accessible, wait_for_picture
from tests.support.games import GAME_IDS
from tests.support.resistance import YES, voting, won_by_the_cylons

pytestmark = pytest.mark.browser


def test_from_joining_to_a_game_put_aside_and_resumed(serve, phones):
    served = serve()
    stranger = phones.open(served, dark=True)
    assert stranger.evaluate("isSecureContext") is False
    stranger.fill("#name", "half-typ")
    ana, bo = phones.join(served, "Ana"), phones.join(served, "<b>Bo</b>", language="fr", dark=True)
    expect(stranger.get_by_role("button", name="<b>Bo</b>")).to_be_visible()
    expect(stranger.locator("#name")).to_have_value("half-typ")
    assert_accessible(stranger)

    ana.get_by_role("button", name="Move <b>Bo</b> up").click()
    expect(bo.locator(".roster li").first).to_contain_text("<b>Bo</b>")
    ana.get_by_role("button", name="Turing").click()
    ana.select_option("select[name=mode]", "cooperative")
    served.until(lambda seen: seen.evening.chosen["turing"].get("mode") == "cooperative")
    ana.click("#menu summary")
    screen = phones.screen(served)
    for page in (ana, bo, screen):
        wait_for_picture(page, ".invitation img")
        assert_accessible(page)

    ana.click("#start")
    expect(bo.locator(".game-turing.game")).to_have_attribute("data-seat", "0")
    served.restart()
    ana.get_by_role("button", name="Put the game aside").click()
    expect(screen.locator("#lobby")).to_be_visible()
    ana.get_by_role("button", name="Resume").click()
    expect(bo.locator(".game-turing.game")).to_have_attribute("data-seat", "0")


def test_a_seat_moves_to_a_shared_phone_and_hides_behind_its_cover(serve, phones):
    served = serve()
    served.begin(voting())
    ana, cy = phones.open(served, "Ana"), phones.open(served, "Cy")
    ana.click("#menu summary")
    ana.locator("#menu").get_by_role("button", name="Cy", exact=True).click()
    expect(cy.locator("#news")).to_contain_text("Another phone asks for the seat of Cy")
    assert_accessible(ana)
    cy.get_by_role("button", name="Move the seat").click()
    expect(cy.locator("#join")).to_be_visible()
    expect(ana.locator(".game")).to_have_attribute("data-seat", "null")
    assert_accessible(ana)
    ana.get_by_role("button", name="I am Cy").click()
    expect(ana.locator(".game")).to_have_attribute("data-seat", "2")
    ana.get_by_role("button", name="Hide, and pass the phone").click()
    expect(ana.locator(".game")).to_have_attribute("data-seat", "null")


def test_a_shared_phone_hides_with_the_wifi_down_and_after_a_reload(serve, phones):
    def uncover(name):
        ana.get_by_role("button", name=f"I am {name}").click()
        expect(ana.locator("#uncovered")).to_contain_text(f"For {name} only")
        expect(ana.locator(".dossier button")).to_be_visible()

    served = serve()
    served.table.call(lambda: [served.table.seating.join(phone_of("Ana"), name) for name in ("Ana", "Cy")])
    served.begin(voting())
    ana = phones.open(served, "Ana")
    uncover("Cy")
    ana.route("**/show", lambda route: route.abort())
    ana.click("#hide")
    expect(ana.locator(".dossier button")).to_be_hidden()
    play_at(served.table, {"seat": 1, **YES})
    expect(ana.locator("#awaited")).not_to_contain_text("Bo")
    expect(ana.locator(".dossier button")).to_be_hidden()
    ana.unroute("**/show")
    uncover("Ana")
    ana.reload()
    expect(ana.locator("#cover")).to_be_visible()
    assert "Your identity" not in ana.content()


def test_a_locked_phone_comes_back_to_what_it_missed(serve, phones):
    def lock(locked):
        bo.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            locked,
        )

    served = serve()
    served.begin(voting())
    bo = phones.open(served, "Bo")
    lock(True)
    bo.wait_for_selector("body:not([data-live])")
    served.begin(won_by_the_cylons())
    lock(False)
    expect(bo.locator("#result")).to_contain_text("Cy and Di win!")


def test_a_backup_from_one_box_restores_on_another(serve, phones, tmp_path):
    first, second = serve(), serve()
    first.begin(won_by_the_cylons())
    ana = phones.open(first, "Ana", "/backup")
    assert_accessible(ana)
    with ana.expect_download() as download:
        ana.get_by_role("link", name="Download a backup").click()
    download.value.save_as(tmp_path / "backup.zip")

    zoe = phones.join(second, "Zoe", dark=True)
    zoe.goto("/backup")
    zoe.set_input_files(
        "input[type=file]", {"name": "x.zip", "mimeType": "application/zip", "buffer": b"PK junk"}
    )
    expect(zoe.locator("#toast")).to_contain_text("x.zip: It is not a companion backup")
    zoe.set_input_files("input[type=file]", tmp_path / "backup.zip")
    expect(zoe.locator("#toast")).to_contain_text("Added 1 game")
    zoe.goto("/history")
    expect(zoe.locator("#ever tbody tr").first).to_contain_text("Cy")
    assert_accessible(zoe)
    zoe.get_by_role("link", name="Replay").click()
    zoe.get_by_role("link", name="Previous move").click()
    expect(zoe.locator("#step")).to_have_text("29 / 30")
    assert_accessible(zoe)
    for path in (f"/rules/{GAME_IDS[0]}", "/nowhere"):
        zoe.goto(path)
        assert_accessible(zoe)
