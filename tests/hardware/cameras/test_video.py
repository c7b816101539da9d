import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, Source, open_camera, video


def test_a_film_keeps_its_pace_and_then_holds_its_last_picture(tmp_path, monkeypatch):
    path = tmp_path / "partie d’été.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for frame in range(8):
        writer.write(np.full((48, 64, 3), 30 * frame, np.uint8))
    writer.release()
    monkeypatch.setattr(video.time, "sleep", lambda seconds: None)
    camera = open_camera(Source("video", path=str(path)))
    assert [round(camera.read().mean() / 30) for _ in range(5)] == [0, 3, 6, 7, 7]
    camera.close()


@pytest.mark.parametrize(("name", "words"), [("absent.mp4", "no such video"), ("notes.mp4", "not a video")])
def test_a_bad_file_is_named(tmp_path, name, words):
    (tmp_path / "notes.mp4").write_text("not a film")
    with pytest.raises(CameraError, match=f"{name}: .*{words}"):
        open_camera(Source("video", path=str(tmp_path / name)))
