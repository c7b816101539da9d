import pytest

from companion.games.dr2d.draft import Draft, foresee
from companion.games.dr2d.rules.floor import tile_name
from tests.games.dr2d.worked import Worked, belt, tile

KEYS = {"L": "left", "R": "right", "F": "forward", "B": "back", "-": "wait", "<": "erase"}


def typed(keys):
    """A digit taps that slot."""
    draft = Draft()
    for key in keys:
        draft = draft.opened(int(key) - 1) if key.isdigit() else draft.pressed(KEYS[key])
    return draft


@pytest.mark.parametrize(
    ("keys", "cartridge"),
    [
        ("FRF-LBRR-", "F RF - LB RR"),
        ("RRRFLRB", "LF B - - -"),
        ("FFFFFL", "F F F F FL"),
        ("FFFFFB", "F F F F F"),
        ("LB1L-F", "LBL F - - -"),
        ("FFFFF2RB", "F RB F F F"),
        ("FRF<<B", "B - - - -"),
        ("FFF2<", "F - F - -"),
        ("5FB", "B - - - F"),
        ("<<F", "F - - - -"),
    ],
)
def test_keys_write_a_cartridge(keys, cartridge):
    assert typed(keys).cartridge == tuple(cartridge.split())


def test_a_draft_is_full_once_every_slot_has_something_even_a_wait():
    assert [typed(keys).full for keys in ("FFFF", "FFFF-", "FFFFR", "FFFFF3<")] == [False, True, True, False]


def test_the_path_ignores_other_robots_and_goes_as_far_as_what_is_written():
    board = [belt(3, 1, "S"), belt(3, 2, "S"), tile("press", 3, 3)]
    position = Worked([(1, 1, "E"), (2, 1, "N"), (3, 1, "N")], board).state.position
    partly, wholly = foresee(position, 0, typed("FF")), foresee(position, 0, typed("FF---"))
    assert [tile_name(each) for each in partly.tiles] == ["1,1", "2,1", "3,1", "3,2"]
    assert ([tile_name(each) for each in partly.stops], partly.robot.pc) == (["2,1", "3,2"], 7)
    assert (tile_name(wholly.robot.tile), wholly.robot.pc) == ("3,3", 5)
