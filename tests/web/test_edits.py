from hypothesis import given
from hypothesis import strategies as st

from web.edits import edits

PAGES = st.lists(st.sampled_from(["<p>", "</p>", "Ana", "", "3"])).map("\n".join)


@given(PAGES, PAGES)
def test_the_edits_give_the_new_page(old, new):
    lines = old.split("\n")
    pieces = [edit if isinstance(edit, str) else "\n".join(lines[slice(*edit)]) for edit in edits(old, new)]
    assert "\n".join(pieces) == new


def test_what_stays_is_not_sent_again():
    assert edits("board\ncubes\n3\nlog", "board\ncubes\n4\nlog") == [[0, 2], "4", [3, 4]]
