import json
import sys
from dataclasses import asdict, replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.base.errors import BadInput
from companion.cli import main
from companion.printing.kit import kit_pdf, sheets_file
from companion.printing.sheet import Page, Sheet
from companion.printing.sheets_file import load_sheets
from tests.support.shared import shared_file
from tests.vision import boards
from tests.vision.tables import paper, references, scatter, sheet, shoot
from vision.locate import locate
from vision.reading import COLOURS

BLOCKS, TRUTH = scatter("dr2d", 0)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", "read", "--data", str(tmp_path), *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return ended.value.code, [json.loads(line) for line in out.splitlines()], err.splitlines()

    return run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    cv2.imwrite(str(folder / "floor.jpg"), shoot(paper(sheet("dr2d")), *BLOCKS))
    cv2.imwrite(str(folder / "table.jpg"), shoot())
    pages = [Page(sheet=sheet("dr2d"))]
    (folder / "kit.pdf").write_bytes(kit_pdf(pages, "letter"))
    (folder / "kit.json").write_text(json.dumps(sheets_file(pages, "kit.pdf", "letter")))
    return folder


def cubes(line):
    return sorted((cube["cell"], cube["colour"]) for cube in line["cubes"])


def edited(folder, change, encoding="utf-8"):
    kit = json.loads((folder / "kit.json").read_text())
    change(kit, kit["sheets"][0])
    (folder / "edited.json").write_text(json.dumps(kit), encoding)
    return folder / "edited.json"


def test_a_built_in_sheet_needs_no_flag(run, folder):
    status, (line,), errors = run(folder / "floor.jpg")
    assert (status, errors, list(line)) == (0, [], ["photo", "sheet", "cubes", "unsure", "ms"])
    assert (line["photo"], line["sheet"]) == (str(folder / "floor.jpg"), sheet("dr2d").name)
    assert (cubes(line), line["unsure"]) == (TRUTH, [])


def test_it_carries_on_after_a_bad_photograph_and_exits_with_the_worst(run, folder):
    status, lines, errors = run(folder / "table.jpg", folder / "floor.jpg")
    assert (status, errors, cubes(lines[1])) == (1, [], TRUTH)
    assert lines[0] == {
        "photo": str(folder / "table.jpg"),
        "error": "No sheet in view: 0 markers found, 3 needed.",
    }

    status, lines, errors = run(folder / "gone.jpg", folder / "kit.pdf", folder, folder / "table.jpg")
    assert (status, ["error" in line for line in lines]) == (2, [True] * 4)
    assert "gone.jpg: It cannot be read" in errors[0]
    assert "kit.pdf: This is not a JPEG" in errors[1]
    assert len(errors) == 3


def test_twelve_megapixels_are_read(run, folder):
    cv2.imwrite(str(folder / "large.jpg"), cv2.resize(cv2.imread(str(folder / "floor.jpg")), (4000, 3000)))
    assert cubes(run(folder / "large.jpg")[1][0]) == TRUTH


def test_an_unknown_layout_is_refused_until_its_sheets_file_is_given(run, tmp_path):
    known = sheet("dr2d")
    markers = tuple(replace(marker, id=n) for n, marker in enumerate(known.layout.markers, 500))
    own = Sheet(replace(known.layout, name="ours", markers=markers), known.artwork)
    cv2.imwrite(str(tmp_path / "own.png"), shoot(paper(own), *BLOCKS))
    (tmp_path / "own.pdf").write_bytes(kit_pdf([Page(sheet=own)]))
    (tmp_path / "own.json").write_text(json.dumps(sheets_file([Page(sheet=own)], "own.pdf")))
    status, (line,), _errors = run(tmp_path / "own.png")
    assert status == 1
    assert "layout is unknown" in line["error"]
    status, (line,), _errors = run(tmp_path / "own.png", "--sheets", tmp_path / "own.json")
    assert (status, line["sheet"], cubes(line), line["unsure"]) == (0, "ours", TRUTH, [])


@pytest.mark.parametrize("enlarged", [1, 3])
def test_corners_stand_in_for_markers_even_outside_the_picture(run, folder, enlarged):
    image = cv2.imread(str(folder / "floor.jpg"))
    page = [(-9.95, -7.7), (205.95, -7.7), (205.95, 271.7), (-9.95, 271.7)]
    corners = (locate(image, references()).lens.to_picture(page) - (200, 0)) * enlarged
    assert corners.min() < 0
    cv2.imwrite(str(folder / "cut.jpg"), cv2.resize(image[:, 200:-200], None, fx=enlarged * 1.0, fy=enlarged))
    bare = edited(folder, lambda kit, one: one.update(markers=[]))
    given = "--corners=" + ",".join(map(str, corners.ravel()))
    status, lines, _errors = run(folder / "cut.jpg", folder / "table.jpg", "--sheets", bare, given)
    assert (status, cubes(lines[0])) == (1, TRUTH)
    # Without markers a colour's name must be surer, and bare wood's may not be.
    assert set(lines[0]["unsure"]) <= {cell for cell, colour in TRUTH if colour == "other"}
    assert "not in view" in lines[1]["error"]


def test_a_board_without_markers_is_found_and_its_corners_are_those_of_the_upright_photograph(run, tmp_path):
    Image.fromarray(boards.map_of(1)[..., ::-1]).save(tmp_path / "map.pdf", resolution=25.4 * boards.PER_MM)
    cells = [asdict(cell) for cell in boards.reference(boards.map_of(1)).layout.cells]
    board = {"name": "map", "page": 1, "size": boards.SIZE, "cells": cells}
    (tmp_path / "map.json").write_text(json.dumps({"pdf": "map.pdf", "sheets": [board]}))
    image, notes = boards.shoot(boards.map_of(1), *boards.BLOCKS), Image.Exif()
    notes[0x0112] = 6
    Image.fromarray(np.rot90(cv2.resize(image, (4096, 3072)))[..., ::-1]).save(tmp_path / "a.jpg", exif=notes)
    Image.fromarray(image[..., 1]).convert("RGB").save(tmp_path / "grey.jpg")
    cv2.imwrite(str(tmp_path / "other.jpg"), boards.shoot(boards.map_of(2)))

    photos = (tmp_path / name for name in ("a.jpg", "grey.jpg", "other.jpg"))
    status, (found, grey, other), errors = run(*photos, "--sheets", tmp_path / "map.json")
    assert (status, errors, tuple(cubes(found))) == (1, [], boards.CUBES)
    assert abs(np.array(found["corners"]) / 4 - boards.true_corners()).max() < 2
    assert "black and white" in grey["error"]
    assert "artwork was not found" in other["error"]


def test_colours_may_be_typed_loosely(run, folder):
    status, (line,), errors = run(
        folder / "floor.jpg", "--colours", " " + ", ".join(COLOURS).title() + ",RED,"
    )
    assert (status, errors, cubes(line)) == (0, [], TRUTH)


def test_a_cube_of_no_colour_in_play_is_not_listed_and_makes_its_cell_unsure(run, folder):
    status, (line,), _errors = run(folder / "floor.jpg", "--colours", "red,blue,yellow")
    in_play = [(cell, colour) for cell, colour in TRUTH if colour in ("red", "blue", "yellow")]
    assert (status, cubes(line)) == (0, in_play)
    assert sorted(line["unsure"]) == [pair[0] for pair in TRUTH if pair not in in_play]


@pytest.mark.parametrize(
    ("colours", "cause"), [("red,mauve", "“mauve” is not one of red, "), (" ,", "needs")]
)
def test_unknown_colours_are_a_wrong_call(run, folder, colours, cause):
    status, lines, (error,) = run(folder / "floor.jpg", "--colours", colours)
    assert (status, lines, error.startswith("--colours"), cause in error) == (2, [], True, True)


@pytest.mark.parametrize(
    "corners", ["1,2,3", "a,b,c,d,e,f,g,h", "0,0,9,0,9,nan,0,9", "0,0,0,9,9,9,9,0", "0,0," * 3 + "0,0"]
)
def test_bad_corners_are_a_wrong_call(run, folder, corners):
    status, lines, (error,) = run(folder / "floor.jpg", "--sheets", folder / "kit.json", "--corners", corners)
    assert (status, lines) == (2, [])
    assert error.startswith("--corners")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda kit, one: kit.update(format=2), "format"),
        (lambda kit, one: kit.update(pdf="gone.pdf"), "gone.pdf: It cannot be read"),
        (lambda kit, one: kit.update(pdf="floor.jpg"), "not a PDF"),
        (lambda kit, one: kit.update(sheets=[]), "no sheet"),
        (lambda kit, one: one.update(page=9), "no page 9"),
        (lambda kit, one: one.update(size=[500, 280]), "not the shape"),
        (lambda kit, one: one.update(dictionary="DICT_9X9"), "DICT_9X9"),
        (lambda kit, one: one["cells"][1].update(name="1,1"), "“1,1” is listed twice"),
        (lambda kit, one: one["cells"][0].update(outline=[[0, 0], [1e9, 0], [0, 9]]), "“1,1” lies outside"),
        (lambda kit, one: one["markers"][0].update(corners=[]), "corners"),
    ],
)
def test_a_faulty_sheets_file_gets_one_line_with_the_cause(run, folder, change, cause):
    status, lines, (error,) = run(folder / "floor.jpg", "--sheets", edited(folder, change))
    assert (status, lines) == (2, [])
    assert "edited.json" in error
    assert cause in error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheets_file_reads_the_same_however_it_was_saved(folder, encoding):
    path = edited(
        folder, lambda kit, one: one.update(dictionary="dict_5x5_1000", Page=one.pop("page")), encoding
    )
    assert load_sheets(path)[0].layout == load_sheets(folder / "kit.json")[0].layout


VALUES = st.recursive(
    st.none() | st.integers(-5, 300) | st.floats(-5, 300) | st.text(max_size=4), st.lists, max_leaves=8
) | st.lists(st.tuples(st.integers(0, 200), st.integers(0, 200)), min_size=3, max_size=4)


@settings(max_examples=60)
@given(
    st.sampled_from(["pdf", "name", "page", "size", "dictionary", "id", "corners", "outline", "holds"]),
    VALUES,
)
def test_a_mangled_sheets_file_is_used_or_refused(folder, key, value):
    def mangle(kit, one):
        one["cells"] = one["cells"][:1]
        next(part for part in (kit, one, one["markers"][0], one["cells"][0]) if key in part)[key] = value

    try:
        assert len(load_sheets(edited(folder, mangle))[0].field.outlines) == 1
    except BadInput as error:
        assert "edited.json" in str(error.reason)


def test_real_photographs_are_read(run):
    photos = shared_file("photos")
    for truth in map(json.loads, (photos / "truth.jsonl").read_text().splitlines()):
        arguments = ["--sheets", photos / "lab.sheets.json", "--corners", truth["corners"]]
        (line,) = run(photos / truth["photo"], *arguments)[1]
        # The black base of the robot's arm, beside the east zone, may bring a question.
        # So may a large cube in the west, which is suspected of being a stack.
        may_ask = {"columns.jpg": {"east", "west"}, "pairs.jpg": {"east"}}.get(truth["photo"], set())
        assert truth["condition"] == "hand" or set(line["unsure"]) <= may_ask
        assert [cube for cube in cubes(line) if cube[0] not in line["unsure"]] == [
            cube for cube in cubes(truth) if cube[0] not in line["unsure"]
        ]
