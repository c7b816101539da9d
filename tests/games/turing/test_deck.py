import hashlib
import json
from collections import Counter
from dataclasses import fields
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from companion.cli.print import command
from companion.games.turing.deck.palettes import PALETTES
from companion.games.turing.deck.pictures import picture
from companion.games.turing.deck.plan import plans
from companion.printing.drawing import Group
from companion.printing.pdf import page_pixels

PRINTED = "7cc3e276d227057a"
_GEOMETRY = {"x", "y", "width", "height", "radius", "points", "clip", "fill", "stroke", "line", "opacity"}


def fingerprint(shapes, digest):
    for shape in shapes:
        names = sorted(field.name for field in fields(shape) if field.name in _GEOMETRY)
        digest.update(repr([type(shape).__name__, *(getattr(shape, name) for name in names)]).encode())
        if isinstance(shape, Group):
            fingerprint(shape.shapes, digest)
    return digest.hexdigest()[:16]


def test_the_deck_is_the_one_that_people_have_printed():
    """Old records name its cards by number, too. A new deck needs a new name, beside this one."""
    assert fingerprint([Group(picture(plan).shapes) for plan in plans()], hashlib.sha256()) == PRINTED


def test_motifs_scenes_and_palettes_recur_evenly_and_never_together():
    deck = plans()
    assert len(deck) == len({str(plan.words) for plan in deck}) == 90
    assert list(Counter(motif for plan in deck for motif in (plan.hero, plan.echo)).values()) == [6] * 30
    assert list(Counter(plan.scene for plan in deck).values()) == [3] * 30
    assert list(Counter(plan.palette for plan in deck).values()) == [5] * 18
    assert list(Counter(PALETTES[plan.palette].mood for plan in deck).values()) == [15] * 6
    names = [{plan.scene, plan.palette, plan.hero, plan.echo} for plan in deck]
    assert max(len(one & other) for one, other in combinations(names, 2)) == 1


def test_another_seed_gives_another_deck():
    assert not {picture(plan) for plan in plans(7)[:3]} & {picture(plan) for plan in plans()[:3]}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    out = tmp_path_factory.mktemp("kit")
    arguments = ["turing", "--out", str(out), "--lang", "fr", "--data", str(out / "data")]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    return out


def test_the_print_has_ninety_pictures_that_cannot_be_mistaken_for_each_other(kit):
    pdf, cards = (kit / "turing.pdf").read_bytes(), []
    for number in range(90):
        if number % 12 == 0:
            page = page_pixels(pdf, number // 12 + 2, 1).astype(float)
        left, top = 12 + number % 3 * 62, 21 + number % 12 // 3 * 62
        assert page[top + 1, left + 3 : left + 59].min() > 200, "A picture runs into its white border."
        cards.append(page[top + 4 : top + 58, left + 4 : left + 58])
    assert min(card.mean(axis=2).std() for card in cards) > 15
    assert min(np.abs(one - other).mean() for one, other in combinations(cards, 2)) > 15


def test_the_print_has_vote_cards_for_six_and_the_rules(kit):
    document = pypdfium2.PdfDocument(kit / "turing.pdf")
    pages = [page.get_textpage().get_text_range() for page in document][1:]
    assert len(pages) == 10
    assert pages[7].count("Le côté de la Machine") == 2
    assert [pages[8].count(words) for words in ("Mon vote", "Rangée gauche", "Rangée droite")] == [12, 6, 6]
    assert "Répondeur" in pages[9] and "Glenn Ford" in pages[9]
    assert json.loads((kit / "turing.sheets.json").read_text())["sheets"] == []
