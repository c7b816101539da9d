import base64
import io
from random import Random

import numpy as np
import pytest
from PIL import Image

from companion.camera.words import ADVICE
from companion.games.protocol_sit.rules.play import play
from companion.testing import bench
from hardware.cameras import Source
from tests.camera import scenes
from tests.camera.room import cubes_of
from tests.camera.stills import Stills
from tests.games.protocol_sit.random_play import any_move
from tests.support.browser import PATIENCE, assert_accessible, wait_for_picture
from tests.support.simulated import Simulated


def client(served, name=None):
    phone = served.rig.app.test_client()
    if name:
        phone.set_cookie("phone", bench.cookie_of(name))
    return phone


def seat(served, count):
    served.table.call(lambda: bench.seat_people(served.table, bench.NAMES[:count]))


def test_the_picture_is_for_people_at_the_table_and_frosted_while_there_are_secrets(serve):
    sim = Simulated(serve)
    served = sim.served
    sim.lay(scenes.sheet(), scenes.CUBES)
    seat(served, 5)

    def sharpest_edge():
        view = client(served, "Ana").get("/aim/view").json
        assert "<polygon" in view["marks"]
        picture = Image.open(io.BytesIO(base64.b64decode(view["picture"].partition(",")[2])))
        return np.abs(np.diff(np.asarray(picture.convert("L"), int))).max()

    assert client(served).get("/aim/view").status_code == 403
    assert sharpest_edge() > 60
    served.start("resistance")
    assert sharpest_edge() < 12


def test_only_players_send_photographs_and_none_over_the_limit(serve):
    served = serve(source=Source("none"))
    seat(served, 2)
    served.start("protocol-sit")
    served.table.call(lambda: served.table.seating.join(bench.phone_of("Late"), "Late"))
    assert [client(served, name).post("/photo", data=b"x").status_code for name in (None, "Late")] == [
        403,
        403,
    ]
    refused = client(served, "Ana").post("/photo", data=bytes(25_000_001))
    assert (refused.status_code, "25 MB" in refused.json["error"]) == (413, True)
    assert "switched off" in client(served, "Ana").get("/aim/view").json["advice"]
    assert "Photograph the table" not in client(served, "Late").get("/").text


@pytest.mark.browser
def test_a_move_is_played_by_a_rotated_photograph_of_twelve_megapixels(serve, phones):
    served = serve(source=Source("none"))
    seat(served, 2)
    served.start("protocol-sit")
    bo = phones.open(served, "Bo")

    def send(name, data):
        bo.set_input_files("#photograph input", {"name": name, "mimeType": "image/jpeg", "buffer": data})

    send("table.heic", b"\0\0\0\x18ftypheic" + bytes(99))
    bo.wait_for_selector("#toast:has-text('or it is damaged')")
    bo.wait_for_selector("#photograph .idle")
    after = play(served.state, any_move(served.state, Random(1)))
    scene = scenes.scene(cubes_of(served.table.match.rules, after), tilt=18, roll=95, distance=330, blur=0)
    send("table.jpg", scenes.photograph(scene, (4000, 3000)))
    served.until(lambda snapshot: snapshot.match.awaited == (0,))
    assert served.state.units == after.units


@pytest.mark.browser
def test_each_piece_of_advice_has_a_picture_that_brings_it_up(serve, phones):
    served = serve(source=Stills("no sheet"))
    assert served.rig.camera.started(PATIENCE)
    seat(served, 2)
    served.start("protocol-sit")
    ana = phones.open(served, "Ana", "/aim")
    for problem in scenes.faulty_views():
        heading, remedy = ADVICE[problem]
        served.rig.camera.steer(problem)
        words = ana.wait_for_selector(f".advice:first-child[data-problem='{problem}']").inner_text()
        assert str(heading) in words
        assert str(remedy) in words
        if problem not in ("no sheet", "slanted"):
            assert ana.locator(f".mark[data-problem='{problem}']").count()
    wait_for_picture(ana, "#aim-picture")
    assert_accessible(ana)
