import random

import numpy as np
import pytest

from companion.api.registry import find_game, known_sheets
from companion.base.languages import Speaker
from companion.camera.words import photograph_advice, why_not_located
from companion.games.hacker.pages import card_pages
from companion.printing.drawing import Rect
from companion.printing.forms import FORMS, layout_in
from companion.printing.kit import on_paper, pdf_of
from companion.printing.low_ink import with_low_ink
from companion.printing.pdf import page_pixels
from companion.printing.reference import references_of
from companion.printing.sheet import Style
from tests.printing.tables import NO_SHELF, PER_MM, first_board, laid_on, lay_out, style_of, wrong_cells
from vision.advice import advise
from vision.cards import read_cards
from vision.locate import locate
from vision.placement import NEEDED, NotLocated, is_marked
from vision.reader import read


def marked_references():
    return list(filter(is_marked, references_of(known_sheets(NO_SHELF))))


@pytest.mark.parametrize(
    ("game", "form"), [("protocol-sit", FORMS[1]), ("dr2d", FORMS[2]), ("dr2d", FORMS[5])], ids=str
)
def test_a_printed_form_is_known_by_its_markers_and_reads(game, form):
    image, truth = lay_out(game, style_of(form), random.Random(1))
    pose = locate(image, marked_references())
    reading = read(image, pose)
    sheet = find_game(game).sheets(NO_SHELF)[0]
    assert (reading.sheet, pose.reference.layout) == (sheet.name, layout_in(sheet.layout, form))
    assert wrong_cells(reading, truth) == [] and len(reading.unsure) <= 1


def test_a_board_that_is_taped_crookedly_asks_about_a_cube_that_seems_to_be_over_a_line():
    image, truth = lay_out("dr2d", style_of(FORMS[5]), random.Random(1), crooked=8)
    reading = read(image, locate(image, marked_references()))
    assert wrong_cells(reading, truth) == []
    assert sum(cell not in reading.unsure for cell, _colour in truth) > len(truth) / 2


@pytest.mark.parametrize(("seed", "form"), [(2, FORMS[5]), (4, FORMS[4])], ids=["no fit", "two fits"])
def test_a_board_that_is_too_crooked_to_read_is_not_called_another_sheet_or_two(seed, form):
    image, _truth = lay_out("protocol-sit", style_of(form), random.Random(seed), crooked=14)
    with pytest.raises(NotLocated) as refused:
        locate(image, marked_references())
    (advice,) = advise(image, marked_references()).advice
    assert (refused.value.trouble, advice.problem) == ("no sheet", "crooked")
    for told in (why_not_located(refused.value), photograph_advice(advice.problem)):
        assert "out of shape" in Speaker()(told)


def test_no_two_forms_or_sheets_share_enough_markers_to_be_confused():
    ids = [{marker.id for marker in each.layout.markers} for each in marked_references()]
    assert max(len(one & other) for n, one in enumerate(ids) for other in ids[:n]) < NEEDED
    assert all(100 <= number < 1000 for each in ids for number in each)


def test_the_forms_markers_stay_as_they_were_printed():
    layout = find_game("protocol-sit").sheets(NO_SHELF)[0].layout
    first = layout.markers[0].id
    assert [(layout_in(layout, form).markers[0].id - first) % 900 for form in FORMS] == [
        0,
        149,
        298,
        447,
        596,
        745,
    ]
    assert list(FORMS) == [(1, False), (1, True), (1.4, False), (1.4, True), (1.8, False), (1.8, True)]


def test_on_a3_a_large_board_is_two_pieces_at_its_true_size():
    pieces, sheet = first_board("protocol-sit", Style("a3", large=True))
    assert [piece.shape[1] // PER_MM for piece in pieces] == [297, 297]
    for piece in pieces:
        assert np.linalg.norm(laid_on(piece, sheet)[:, 0]) == pytest.approx(1, abs=0.005)


def test_low_ink_saves_a_third_of_a_boards_ink_or_more():
    full, low = (255 - first_board("protocol-sit", style_of(form))[0][0].mean() for form in FORMS[:2])
    assert low < 0.67 * full


def test_low_ink_artwork_stays_as_it_was_printed():
    cell, wall = (
        Rect(0, 0, 15, 15, fill="#c1ccd8", stroke="#ffffff", line=1),
        Rect(0, 0, 15, 2, fill="#556078"),
    )
    assert with_low_ink([cell, wall]) == (
        Rect(0, 0, 15, 15, fill="#e9edf1", stroke="#7f8aa0", line=0.25),
        wall,
    )


def test_low_ink_bills_read():
    pages = list(on_paper(card_pages(Speaker())[:1], Style("letter", low_ink=True), Speaker()))
    cards = read_cards(page_pixels(pdf_of(pages), 1, 4))
    assert (len(set(cards.ids)), cards.unreadable) == (21, 0)
