"""The real child process, behind a simulated camera."""

import io
import json
import queue
import subprocess
import sys
import time
import zipfile

import cv2
import psutil
import pytest
from PIL import Image

from companion.base.errors import BadInput, Refusal
from companion.camera.process import CameraProcess
from companion.demo.source import SimulatedSource
from hardware.cameras import Source
from tests.camera import scenes
from vision.simulate import Hand, SimulatedCamera

PATIENCE = 60


@pytest.fixture
def opened(tmp_path):
    cameras = []

    def open_camera(source):
        camera = CameraProcess(source, lambda job: job(), tmp_path, lambda: [scenes.sheet()])
        cameras.append(camera)
        heard = queue.SimpleQueue()
        camera.started(PATIENCE)
        camera.catch_up()  # Its first sighting, of no sheet in particular, may still be on its way.
        camera.listen(heard.put)
        camera.watch([scenes.sheet()])
        return camera, lambda: heard.get(timeout=PATIENCE)

    yield open_camera
    for camera in cameras:
        camera.close()
    assert not children()


def children():
    return [child for child in psutil.Process().children() if "companion.camera" in " ".join(child.cmdline())]


def simulated():
    return SimulatedSource(scenes.tabletop(), pixels=scenes.PIXELS, rate=50)


def look(camera):
    answers = queue.SimpleQueue()
    camera.look(answers.put)
    return answers.get(timeout=PATIENCE)


def kept(camera):
    end = time.monotonic() + PATIENCE
    while not camera.corrections.count() and time.monotonic() < end:
        time.sleep(0.02)
    archive = zipfile.ZipFile(io.BytesIO(camera.corrections.archive()))
    return Image.open(archive.open("000001.jpg")), json.load(archive.open("000001.json"))


def test_it_reports_changes_answers_looks_previews_and_keeps_corrections(opened):
    camera, hear = opened(simulated())
    assert scenes.cubes_of(hear()) == scenes.CUBES
    camera.steer(scenes.tabletop(scenes.CUBES[1:]))
    assert scenes.cubes_of(look(camera)) == scenes.cubes_of(hear()) == scenes.CUBES[1:]

    camera.keep({"a1": ["red"]})
    picture, notes = kept(camera)
    assert picture.width < 0.85 * scenes.PIXELS[0]
    assert (notes["correction"], len(notes["seen"]["reading"]["cubes"])) == ({"a1": ["red"]}, 3)

    camera.watch()
    aim, jpeg = camera.preview()
    assert (aim.sheet, aim.advice, Image.open(io.BytesIO(jpeg)).format) == (scenes.sheet().name, (), "JPEG")


def test_a_child_that_is_killed_is_replaced(opened):
    camera, hear = opened(simulated())
    hear()
    (child,) = children()
    child.kill()
    assert hear().trouble == "no camera"
    assert scenes.cubes_of(hear()) == scenes.CUBES
    assert (camera.working, camera.fault) == (True, None)


def test_a_video_file_is_read_like_a_camera(opened, tmp_path):
    path = str(tmp_path / "game.avi")
    film = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 10, scenes.PIXELS)
    film.write(SimulatedCamera().shoot(scenes.scene()))
    film.release()
    camera, hear = opened(Source("video", path=path))
    assert (scenes.cubes_of(hear()), camera.name) == (scenes.CUBES, "game.avi")


def test_a_missing_camera_says_why_and_answers_every_look(opened, tmp_path):
    camera, hear = opened(Source("video", path=str(tmp_path / "gone.avi")))
    assert hear().trouble == look(camera).trouble == "no camera"
    assert (camera.working, camera.fault.fault, camera.preview()) == (False, "missing", None)


def test_photographs_stand_in_for_a_camera_and_bad_ones_say_what_to_do(opened):
    camera, hear = opened(Source("none"))
    assert hear().trouble == "no camera"
    views = scenes.faulty_views()
    for data, words in [
        (b"", "not a JPEG"),
        (scenes.photograph(scenes.scene())[:9000], "damaged or incomplete"),
        (scenes.photograph(scenes.scene(), mode="L"), "black and white"),
        (scenes.photograph(views["no sheet"]), "whole sheet"),
        (scenes.photograph(views["wrong sheet"]), "not the sheet for this game"),
        (scenes.photograph(scenes.scene(blur=10)), "blurred"),
        (scenes.photograph(scenes.scene().plus(Hand((90, 120)))), "covers the sheet"),
    ]:
        with pytest.raises(BadInput, match=words):
            camera.photograph(data)

    (darkroom,) = children()
    darkroom.kill()
    darkroom.wait(PATIENCE)
    camera.photograph(scenes.photograph(scenes.scene()))
    sighting = hear()
    assert (scenes.cubes_of(sighting), sighting.from_phone) == (scenes.CUBES, True)
    camera.keep({"a1": []})
    assert kept(camera)[1]["seen"]["from_phone"]

    camera.watch()
    with pytest.raises(Refusal, match="does not need"):
        camera.photograph(b"")


def test_the_table_loads_no_opencv_and_its_child_does_not_outlive_it(tmp_path):
    script = """if True:
        import os, pathlib, sys
        import companion.cli.demo, web.camera, web.demo
        from companion.camera.process import CameraProcess
        from companion.demo.source import SimulatedSource
        camera = CameraProcess(SimulatedSource(pixels=(320, 240)), print, pathlib.Path(sys.argv[1]), list)
        assert camera.started(60) and camera.preview()
        print("cv2" in sys.modules or "numpy" in sys.modules, flush=True)
        os._exit(0)
    """
    # The child shares the pipe for errors, so this returns only once both have gone.
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, timeout=90)
    assert (ran.stdout.split(), ran.stderr) == (["False"], "")
