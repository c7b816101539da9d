import io
import os
import zipfile

from companion.camera.corrections import Corrections
from companion.camera.messages import Crop


def names(corrections):
    return zipfile.ZipFile(io.BytesIO(corrections.archive())).namelist()


def test_the_oldest_make_room_even_after_a_restart(tmp_path):
    for number in range(7):
        corrections = Corrections(tmp_path, limit=2500)
        corrections.add(Crop(bytes(1000), {}), {"number": number})
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2500
    assert names(corrections) == ["000006.jpg", "000006.json", "000007.jpg", "000007.json"]


def test_files_from_1970_download_and_other_files_are_left_alone(tmp_path):
    corrections = Corrections(tmp_path)
    (tmp_path / "holiday.jpg").write_bytes(b"mine")
    corrections.add(Crop(b"picture", {}), {})
    os.utime(tmp_path / "000001.jpg", (0, 0))
    assert names(corrections) == ["000001.jpg", "000001.json"]
    corrections.clear()
    assert [file.name for file in tmp_path.iterdir()] == ["holiday.jpg"]


def test_a_disk_that_refuses_does_not_stop_the_game(tmp_path, caplog):
    (tmp_path / "file").touch()
    corrections = Corrections(tmp_path / "file" / "corrections")
    corrections.add(Crop(b"picture", {}), {})
    assert (corrections.count(), names(corrections)) == (0, [])
    assert "could not be kept" in caplog.text
