"""The deck, the vote cards and the Machine's cards, twelve to a page."""

from collections.abc import Sequence

from companion.api.kit import Part
from companion.api.printing import AREA, Circle, Group, Label, Line, Page, Rect, Shape, card_grid, group, veil
from companion.api.words import Say, _
from companion.games.turing.deck.pictures import picture
from companion.games.turing.deck.plan import plans
from companion.games.turing.kit import DECK, VOTES
from companion.games.turing.state import SIDES, Side

_CARD, _BORDER = 62, 2.5
_ACROSS, _DOWN = 3, 4
_LEFT, _TOP = (AREA[0] - _ACROSS * _CARD) / 2, 4
_VOTERS = 6
# These cards lie face down, and heavy ink would show through plain paper.
_FAINT, _WORDS = "#aab4c4", "#6b7688"


def card_pages(say: Say) -> list[Page]:
    scale = (_CARD - 2 * _BORDER) / 100
    pictures = [[group(picture(plan).shapes, _BORDER, _BORDER, scale=scale)] for plan in plans()]
    machine = [_side_card(side, say(_("The Machine's side")), say, vote=False) for side in SIDES]
    votes = [_side_card(side, say(_("My vote")), say, vote=True) for side in SIDES] * _VOTERS
    footer = say(_("Turing. Print on heavy paper, and cut along the lines."))
    deck: list[Sequence[Shape]] = [*pictures, *machine]
    batches = [deck[n : n + _ACROSS * _DOWN] for n in range(0, len(deck), _ACROSS * _DOWN)]
    return [_page(cards, footer, DECK) for cards in batches] + [_page(votes, footer, VOTES)]


def _page(cards: Sequence[Sequence[Shape]], footer: str, part: Part) -> Page:
    outline = Rect(0, 0, _CARD, _CARD, stroke=_FAINT, line=0.15)
    placed = card_grid(((*card, outline) for card in cards), (_CARD, _CARD), _ACROSS, (_LEFT, _TOP))
    shapes: tuple[Shape, ...] = (*placed, Label(_LEFT, AREA[1] - 5, footer, 8, fill=_WORDS))
    # A picture must fade evenly, or it would become another picture.
    veils = [[veil(1, 1, _CARD - 2, _CARD - 2)] if isinstance(card[0], Group) else [] for card in cards]
    faded = card_grid(veils, (_CARD, _CARD), _ACROSS, (_LEFT, _TOP))
    return Page(shapes, part=part, low_ink=(*shapes, *faded))


def _side_card(side: Side, title: str, say: Say, vote: bool) -> list[Shape]:
    middle, way = _CARD / 2, -1 if side == "L" else 1
    badge: Shape = (
        Circle(middle, middle, 13, stroke=_FAINT, line=0.8)
        if vote
        else Rect(middle - 12, middle - 12, 24, 24, 2, stroke=_FAINT, line=0.8, dash=(2, 1.6))
    )
    arrow = ((middle + way * 18, middle - 6), (middle + way * 24, middle), (middle + way * 18, middle + 6))
    letter, row = (_("L"), _("Left row")) if side == "L" else (_("R"), _("Right row"))
    return [
        Label(middle, 12, title, 11, fill=_WORDS, bold=True, anchor="middle"),
        badge,
        Label(middle, middle + 5, say(letter), 42, fill=_FAINT, bold=True, anchor="middle"),
        Line(arrow, stroke=_FAINT, line=1.2),
        Label(middle, 54, say(row), 11, fill=_WORDS, anchor="middle"),
    ]
