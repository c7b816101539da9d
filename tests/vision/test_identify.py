"""Which looks are taken, and what is made of them, when the networks' answers are given."""

import numpy as np
import pytest

from vision.candidates import Candidates
from vision.closeup import CUBE, FOOT, NAMES, NOTHING, OUTPUTS, PAINT, STACK, THING, TOP, WIDTH
from vision.pieces import identify
from vision.reading import COLOURS
from vision.viewpoint import Viewpoint

COUNT = 12


class Table:
    """Stands in for the inspector, with a row of plain red cubes that leads away from under the camera."""

    def __init__(self):
        tops = np.column_stack([15.0 * np.arange(COUNT), np.zeros(COUNT)])
        self.viewpoint = Viewpoint(np.zeros(2), 450)
        self.found = Candidates(tops, 0 * tops, np.full(COUNT, 10.0), np.full(COUNT, 0.99), np.zeros(COUNT))
        self.rows = rows = np.zeros((COUNT, OUTPUTS))
        rows[:, TOP] = rows[:, FOOT] = tops
        rows[:, CUBE], rows[:, WIDTH], rows[:, PAINT], rows[:, NAMES.start] = 1, 10, (190, 40, 45), 1
        rows[:, STACK] = np.linspace(0.004, 0.001, COUNT)
        self.edges = np.tile([10, 0.005, -5], (COUNT, 1))
        self.on_a_second_look = self.edges.copy()
        self.measured, self.studied, self.reconsidered, self.second_opinion = [], [], [], 1

    def hint_at_a_stack(self, place, chance, edges):
        self.rows[place, [CUBE, STACK]] = 1 - chance, chance
        self.edges[place] = self.on_a_second_look[place] = edges

    def glance(self, which):
        return self.rows[which]

    def study(self, which):
        self.studied += which.tolist()
        return self.rows[which]

    def measure(self, which, _rows):
        self.measured += which.tolist()
        return self.edges[which]

    def measure_again(self, which, _rows, _measured):
        return self.on_a_second_look[which]

    def reconsider(self, which, signs):
        """Agrees with the first opinion, which is the first of the signs, unless told otherwise."""
        self.reconsidered += which.tolist()
        return signs[:, 0] + np.log(3 * self.second_opinion)

    def turns(self, which, _rows):
        return np.ones(len(which), complex)


def shadow_of(place, odds):
    return lambda _cubes, _single, asked: np.where(np.flatnonzero(asked) == place, odds, 1)


def test_a_cube_that_a_glance_slightly_doubts_is_studied_and_the_study_decides():
    table = Table()
    glanced = table.rows.copy()
    glanced[7, [CUBE, THING]], table.rows[7, [CUBE, THING]] = (0.9, 0.1), (0.1, 0.9)
    table.glance = lambda which: glanced[which]
    table.found.chances[7], table.found.things[7] = 0.9, 0.5
    assert np.flatnonzero(~identify(table, {}).sure).tolist() == table.studied == [7]


@pytest.mark.parametrize(
    ("colour", "marked", "studied"), [("red", True, []), ("blue", True, [7]), ("red", False, [7])]
)
def test_a_name_that_would_bring_a_question_is_studied_first(colour, marked, studied):
    table = Table()
    table.rows[7, NAMES] = [{colour: 0.9, "purple": 0.1}.get(name, 0) for name in COLOURS]
    identify(table, {}, marked=marked)
    assert table.studied == studied


def test_the_edges_are_measured_under_the_camera_and_wherever_a_close_up_hints_at_a_stack():
    table = Table()
    table.rows[-2:, STACK] = 0.02
    assert identify(table, {}).sure.all()
    assert table.measured == [0, 1, 2, 3, 4, 10, 11]


@pytest.mark.parametrize(("width", "sure"), [(10, True), (10.25, False)])
def test_a_close_call_is_measured_again_and_compared_with_every_cube(width, sure):
    table = Table()
    table.rows[0, [CUBE, STACK]] = 0.6, 0.4
    table.edges[0], table.on_a_second_look[0] = (10.12, 0.005, -1), (width, 0.005, -1)
    assert identify(table, {}).sure.tolist() == [sure] + [True] * (COUNT - 1)
    assert sorted(table.measured) == list(range(COUNT))


@pytest.mark.parametrize(
    ("alike", "bare", "last"), [(0, False, [True]), (1, True, [False]), (8, False, [False]), (8, True, [])]
)
def test_a_pale_cube_that_lies_like_the_others_shadows_is_doubted_or_if_it_has_none_dropped(
    alike, bare, last
):
    table = Table()
    table.rows[-1, PAINT] = 200
    pieces = identify(table, {}, same_shadows=lambda *_: (np.array([alike]), np.array([bare])))
    assert pieces.sure.tolist() == [True] * (COUNT - 1) + last


@pytest.mark.parametrize(
    ("finder", "nothing", "last"), [(0.95, 0, [True]), (0.5, 0.02, [False]), (0.5, 0.4, [])]
)
def test_a_black_cube_that_lies_like_the_others_shadows_is_dropped_only_if_both_networks_doubt_it(
    finder, nothing, last
):
    table = Table()
    table.rows[-1, [NOTHING, CUBE]], table.rows[-1, PAINT] = (nothing, 1 - nothing), 40
    table.found.chances[-1] = finder
    pieces = identify(table, {}, same_shadows=lambda *_: (np.array([8]), np.array([True])))
    assert pieces.sure.tolist() == [True] * (COUNT - 1) + last


@pytest.mark.parametrize(
    ("finder", "nothing", "sure"), [(0.9, 0.02, True), (0.6, 0.02, False), (0.6, 0, True), (0.3, 0, False)]
)
def test_a_pale_cube_needs_a_surer_finder_unless_its_close_up_rules_out_bare_paper(finder, nothing, sure):
    table = Table()
    table.rows[-1, PAINT], table.rows[-1, NOTHING], table.found.chances[-1] = 200, nothing, finder
    assert identify(table, {}).sure[-1] == sure


def test_a_cube_that_may_be_a_stack_still_accounts_for_its_shadow():
    table, casters = Table(), []

    def same_shadows(_places, _pale, feet, _tops, _side):
        casters.extend(feet[:, 0].tolist())
        return np.zeros(1), np.zeros(1, bool)

    table.rows[0, [CUBE, STACK]], table.rows[-1, PAINT] = (0.4, 0.6), 200
    identify(table, {}, same_shadows=same_shadows)
    assert 0 in casters


def test_a_long_shadow_settles_a_wide_top_that_the_networks_take_for_one_cube():
    table = Table()
    table.hint_at_a_stack(6, 0.05, (10.2, 0.005, -5))
    assert identify(table, {}).sure.all()
    pieces = identify(table, {}, shadow_of(6, 70))
    assert np.flatnonzero(pieces.stacked).tolist() == [6]


@pytest.mark.parametrize(("edges", "sure"), [((10.16, 0.005, -2.5), True), ((10.25, 0.005, 3), False)])
def test_a_short_shadow_answers_faint_signs_of_a_stack_but_not_plain_ones(edges, sure):
    table = Table()
    table.hint_at_a_stack(1, 0.13, edges)
    assert identify(table, {}, shadow_of(1, 0.05)).sure[1] == sure


@pytest.mark.parametrize(("place", "sure"), [(1, False), (6, True)])
def test_faint_signs_of_a_stack_are_asked_about_only_where_a_lower_cube_can_hide(place, sure):
    table = Table()
    table.hint_at_a_stack(place, 0.13, (10.16, 0.005, -2.5))
    assert identify(table, {}).sure[place] == sure


@pytest.mark.parametrize(("place", "opinion", "sure"), [(1, 0.01, True), (6, 100, False)])
def test_a_second_opinion_can_turn_a_close_call_either_way(place, opinion, sure):
    table = Table()
    table.hint_at_a_stack(place, 0.13, (10.16, 0.005, -2.5))
    assert identify(table, {}).sure[place] != sure
    table.second_opinion, table.reconsidered = opinion, []
    assert identify(table, {}).sure[place] == sure
    assert table.reconsidered == [place]


def test_a_plain_stack_gets_no_second_opinion():
    table = Table()
    table.hint_at_a_stack(1, 0.9, (10.25, 0.005, 4))
    assert (np.flatnonzero(identify(table, {}).stacked).tolist(), table.reconsidered) == ([1], [])


def test_no_second_opinion_overrules_a_shadow_that_is_plainly_twice_as_long():
    table = Table()
    table.hint_at_a_stack(1, 0.05, (10.13, 0.005, -4))
    table.second_opinion = 1e-4
    assert identify(table, {}, shadow_of(1, 30)).sure[1]
    assert not identify(table, {}, shadow_of(1, 140)).sure[1]


def test_two_stacks_with_tops_of_one_colour_do_not_excuse_each_other():
    table = Table()
    table.rows[6:8, NAMES.start : NAMES.start + 2] = 0, 1
    table.hint_at_a_stack(6, 0.25, (10.23, 0.003, 0.5))
    table.hint_at_a_stack(7, 0.25, (10.23, 0.003, 3))
    assert np.flatnonzero(~identify(table, {}).sure).tolist() == [6, 7]


@pytest.mark.parametrize(("place", "sure"), [(6, False), (10, True)])
def test_a_wide_top_alone_is_no_stack_where_a_lower_cube_would_show(place, sure):
    table = Table()
    table.hint_at_a_stack(place, 0.04, (10.23, 0.003, -1.5))
    assert identify(table, {}).sure[place] == sure
