"""Steps, pushes, conveyors, pushers, turntables and actuators."""

import pytest

from tests.games.dr2d.worked import Worked, belt, laser, tile, wall


@pytest.mark.parametrize(
    ("move", "at", "facing"),
    [
        ("-", (5, 5), "N"),
        ("F", (5, 4), "N"),
        ("B", (5, 6), "N"),
        ("RF", (6, 5), "E"),
        ("FR", (5, 4), "E"),
        ("LBL", (6, 5), "S"),
        ("RR", (5, 5), "S"),
        ("RRRRRFLRL", (6, 5), "N"),
        ("lf", (4, 5), "W"),
    ],
)
def test_a_move_is_turns_a_step_and_turns(move, at, facing):
    game = Worked([(5, 5, "N")]).turn(move)
    assert (game.at, game.facing) == ([at], facing)


@pytest.mark.parametrize("start", [(1, 1, "N"), (1, 1, "W"), (12, 5, "E"), (1, 5, "W"), (5, 12, "S")])
def test_the_edge_is_a_wall(start):
    game = Worked([start]).turn("F F")
    assert (game.at, game.pc) == ([start[:2]], [7])


@pytest.mark.parametrize("barrier", [wall(5, 5, "E"), wall(6, 5, "W"), laser(6, 5, "E")])
def test_a_wall_stops_a_step_from_either_side_and_the_robot_still_turns(barrier):
    game = Worked([(5, 5, "N")], [barrier]).turn("RFR")
    assert (game.at, game.facing, game.pc) == ([(5, 5)], "S", [7])
    assert Worked([(6, 5, "E")], [barrier]).turn("B").at == [(6, 5)]


def test_a_robot_pushes_another_forwards_or_backwards_without_turning_it():
    game = Worked([(2, 2, "E"), (3, 2, "N"), (2, 6, "N"), (2, 7, "W")]).turn("F F", "", "B", "")
    assert (game.at, game.facing, game.pc) == ([(4, 2), (5, 2), (2, 7), (2, 8)], "ENNW", [7] * 4)


def test_a_wall_or_a_third_robot_behind_stops_a_push_but_not_the_turns():
    walled = Worked([(2, 2, "E"), (3, 2, "N")], [wall(3, 2, "E")]).turn("FR", "")
    assert (walled.at, walled.facing) == ([(2, 2), (3, 2)], "SN")
    assert Worked([(2, 2, "E"), (3, 2, "N"), (4, 2, "N")]).turn("F", "", "").at == [(2, 2), (3, 2), (4, 2)]


def test_nobody_is_pushed_through_the_wall_between_them():
    assert Worked([(2, 2, "E"), (3, 2, "N")], [wall(2, 2, "E")]).turn("F", "").at == [(2, 2), (3, 2)]


def test_the_lower_tile_number_goes_first_even_from_further_east():
    # Seat 1 takes 5,5 first, and is then pushed on by seat 0.
    assert Worked([(4, 5, "E"), (5, 4, "S")]).turn("F", "F").at == [(5, 5), (6, 5)]


def test_the_order_is_taken_afresh_before_each_move():
    # Seat 0 starts first and falls behind, so in move 2 seat 1 leaves before it can be pushed.
    assert Worked([(2, 1, "S"), (3, 2, "N")]).turn("F LF", "F F").at == [(3, 2), (3, 1)]
    assert Worked([(2, 2, "S"), (4, 3, "N")]).turn("- LF", "F LF").at == [(2, 2), (3, 2)]
    assert Worked([(2, 2, "S"), (3, 3, "N")]).turn("F LF", "F RRF").at == [(3, 3), (4, 3)]


def test_a_push_does_not_change_the_order_within_a_move():
    # Seat 1 is pushed past seat 2's row, and still goes before it.
    game = Worked([(3, 1, "S"), (3, 2, "E"), (4, 2, "S")]).turn("F", "F", "F")
    assert game.at == [(3, 2), (4, 4), (4, 3)]


def test_a_conveyor_carries_after_every_move_one_tile_at_a_time():
    game = Worked([(1, 2, "N")], [belt(x, 2, "E") for x in range(1, 9)]).turn("")
    assert (game.at, game.facing) == ([(6, 2)], "N")


def test_a_rotary_conveyor_turns_its_robot_as_it_leaves():
    board = [belt(2, 2, "E"), belt(3, 2, "S", turn="right")]
    arrived = Worked([(1, 2, "E")], board).turn("- - - - F")
    assert (arrived.at, arrived.facing) == ([(3, 2)], "E")
    assert (arrived.turn("").at, arrived.facing) == ([(3, 3)], "S")
    assert Worked([(3, 2, "N")], [belt(3, 2, "S", turn="left")]).turn("").facing == "W"


def test_a_blocked_rotary_conveyor_does_not_turn():
    game = Worked([(3, 2, "N")], [belt(3, 2, "S", turn="left"), wall(3, 2, "S")]).turn("")
    assert (game.at, game.facing) == ([(3, 2)], "N")


@pytest.mark.parametrize("kind", ["conveyor", "pusher"])
class TestConveyorsAndPushersAlike:
    def run(self, kind, ways, *others, extra=()):
        robots = [(x, y, "N") for x, y, *_to in (*ways, *others)]
        board = [*(tile(kind, x, y, to=to) for x, y, to in ways), *extra]
        game = Worked(robots, board).turn(*[""] * len(robots))
        assert game.pc == [7] * len(robots)
        return game.at

    def test_two_that_merge_both_stay_and_so_does_the_queue_behind(self, kind):
        assert self.run(kind, [(4, 5, "E"), (5, 4, "S"), (3, 5, "E")]) == [(4, 5), (5, 4), (3, 5)]

    def test_one_held_by_a_wall_does_not_contest_the_tile(self, kind):
        assert self.run(kind, [(4, 5, "E"), (5, 4, "S")], extra=[wall(5, 4, "S")]) == [(5, 5), (5, 4)]

    def test_two_that_face_each_other_do_not_swap(self, kind):
        assert self.run(kind, [(4, 5, "E"), (5, 5, "W")]) == [(4, 5), (5, 5)]

    def test_a_second_robot_is_never_pushed(self, kind):
        assert self.run(kind, [(3, 5, "E"), (4, 5, "E")], (5, 5)) == [(3, 5), (4, 5), (5, 5)]

    def test_a_queue_advances_as_a_whole(self, kind):
        assert self.run(kind, [(3, 5, "E"), (4, 5, "E")]) == [(4, 5), (5, 5)]

    def test_a_full_loop_advances_as_a_whole(self, kind):
        loop = [(2, 2, "E"), (3, 2, "S"), (3, 3, "W"), (2, 3, "N")]
        steps = 5 % 4 if kind == "conveyor" else 2
        assert self.run(kind, loop) == [loop[(n + steps) % 4][:2] for n in range(4)]

    def test_a_robot_that_merges_into_a_full_loop_jams_it(self, kind):
        ways = [(2, 2, "E"), (3, 2, "S"), (3, 3, "W"), (2, 3, "N"), (1, 2, "E")]
        assert self.run(kind, ways) == [way[:2] for way in ways]


def test_a_robot_pushed_onto_a_conveyor_is_carried_in_the_same_move():
    game = Worked([(2, 2, "E"), (3, 2, "N")], [belt(4, 2, "S")]).turn("- - - - F", "")
    assert game.at == [(3, 2), (4, 3)]


def test_pushers_act_on_moves_2_and_4_after_the_conveyors():
    row = Worked([(1, 2, "N")], [tile("pusher", x, 2, to="E") for x in range(1, 9)]).turn("")
    assert (row.at, row.moves_with("pushed")) == ([(3, 2)], [2, 4])
    game = Worked([(1, 2, "E")], [belt(2, 2, "E"), tile("pusher", 3, 2, to="S")]).turn("- - - F")
    assert game.at == [(3, 3)]


@pytest.mark.parametrize("start", [(4, 5, "E"), (6, 5, "W"), (5, 4, "S"), (5, 6, "N")])
def test_a_pusher_can_be_entered_from_any_side(start):
    assert Worked([start], [tile("pusher", 5, 5, to="N")]).turn("- - - - F").at == [(5, 5)]


def test_a_turntable_turns_once_at_the_end_of_the_turn():
    board = [tile("turntable", 2, 2, turn="left"), tile("turntable", 4, 4, turn="right")]
    assert Worked([(2, 2, "N"), (4, 4, "N")], board).turn("", "").facing == "WE"
    assert Worked([(2, 1, "S")], board).turn("F F").facing == "S"


SWITCHES = [tile("actuator", 2, 2), tile("actuator", 2, 4)]


def test_an_actuator_changes_the_floor_once_however_many_arrive():
    game = Worked([(1, 2, "E"), (1, 4, "E")], SWITCHES, SWITCHES, SWITCHES).turn("F", "F")
    assert (game.board, game.at) == (1, [(2, 2), (2, 4)])


def test_the_floors_come_round_in_a_cycle():
    game = Worked([(1, 2, "E")], SWITCHES, SWITCHES, SWITCHES).turn("F B F")
    assert (game.board, game.turn("B F").board) == (2, 0)


def test_a_robot_that_began_the_move_on_the_actuator_changes_nothing():
    assert Worked([(2, 2, "E")], SWITCHES, []).turn("R").board == 0
    assert Worked([(2, 2, "E")], [*SWITCHES, belt(3, 2, "W")], []).turn("F").board == 0


def test_a_robot_that_only_crosses_the_actuator_within_a_move_changes_nothing():
    game = Worked([(1, 2, "E"), (2, 3, "N")], SWITCHES, []).turn("F", "F")
    assert (game.at, game.moves_with("switched", 0), game.moves_with("switched", 1)) == (
        [(2, 1), (2, 2)],
        [],
        [1],
    )


def test_a_sleeper_that_is_carried_onto_an_actuator_trips_it():
    assert Worked([(1, 2, "N", 4)], [*SWITCHES, belt(1, 2, "E")], []).turn("standby").board == 1


def test_the_change_itself_triggers_nothing():
    game = Worked([(1, 2, "E"), (6, 6, "E")], SWITCHES, [tile("pothole", 2, 2), tile("actuator", 6, 6)])
    game.turn("F - F", "")
    assert (game.board, game.at, game.pc) == (1, [(3, 2), (6, 6)], [7, 7])


def test_actuators_act_last_so_a_new_hazard_waits_for_its_own_time():
    hazards = [laser(1, 2, "E"), tile("press", 6, 6), belt(8, 8, "S")]
    game = Worked([(1, 2, "E"), (6, 6, "N"), (8, 8, "N")], SWITCHES, hazards).turn("- - - - F", "", "")
    assert (game.pc, game.at) == ([7, 5, 7], [(2, 2), (6, 6), (8, 8)])
    assert (game.turn("", "", "").pc, game.at[2]) == ([4, 3, 7], (8, 9))


def test_laws_keep_their_places_on_the_new_floor():
    game = Worked([(1, 2, "E")], SWITCHES, [tile("press", 3, 2)], laws=[[3, 2], [9, 9], [1, 1]]).turn("F F")
    assert (game.laws, game.pc) == ([[0]], [5])
