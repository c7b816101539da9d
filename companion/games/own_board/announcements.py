"""What the referee says aloud: each scoring, a question about a region, and the turn clock."""

from collections.abc import Iterator

from companion.api import announcements
from companion.api.announcements import Announcement, Moment, Said, last_seconds, new_lines
from companion.api.words import Player, _, ngettext
from companion.games.own_board.board_referee import LiveBoard
from companion.games.own_board.referee import Live
from companion.games.own_board.rules.state import State
from companion.games.own_board.rules.words import how_many

_WARN_AT = 10  # seconds


def news(before: Moment[State, Live], now: Moment[State, Live]) -> Iterator[Said]:
    """The draw is a notice, and the end is the result, so the table says those."""
    was, state = before.view, now.view
    if len(state.scorings) > len(was.scorings):
        for seat, change in enumerate(state.scorings[-1].changes):
            if change > 0:
                yield _("{who} scores {n}.", who=Player(seat), n=change)
            elif change < 0:
                yield _("{who} loses {n}.", who=Player(seat), n=-change)
        if not any(state.scorings[-1].changes):
            yield _("Nobody scores.")
    elif len(state.adjustments) > len(was.adjustments):
        yield from new_lines(before, now)[-1:]
    elif _full_rows(state) <= _full_rows(was):
        return
    if not state.over and len(state.sides) > 1:
        leaders = [Player(seat) for seat in state.leaders]
        if len(leaders) == state.players:
            yield _("The scores are level.")
        else:
            lead = ngettext("{who} leads with {points}.", "{who} lead with {points}.", len(leaders))
            yield lead.given(who=leaders, points=state.scores[state.leaders[0]])


def situation(now: Moment[State, Live]) -> Iterator[Said]:
    live, turn = now.live, now.live.turn
    if now.view.over:
        return
    if isinstance(live, LiveBoard) and live.count:
        if live.count.asking:
            yield how_many(live.count.board.region(live.count.asking[0]))
        elif live.count.source != "taps":
            yield _("Check the count.")
    elif turn.ends is not None:
        yield Announcement(_("Your turn, {who}.", who=Player(turn.seat)), occasion=turn.number)
        if turn.seconds > 2 * _WARN_AT:
            yield from last_seconds(turn.ends, _WARN_AT)
    elif turn.phase == "rang":
        yield Announcement(_("Time is up. {who} is next.", who=Player(turn.seat)), urgent=True)


def result(now: Moment[State, Live]) -> Iterator[Said]:
    if now.view.pad.cooperative:
        yield _("You all win!") if now.view.winners else _("The game has beaten you.")
    else:
        yield from announcements.result(now)


def _full_rows(state: State) -> int:
    return sum(None not in row for row in state.rows)
