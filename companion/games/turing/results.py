"""What a finished game of Turing means for the history."""

from companion.api.record import Playthrough
from companion.api.results import Results, TurningPoint, lead_taken, ranks_by
from companion.api.words import _
from companion.games.turing.state import State

_MODES = {"competitive": _("Competitive"), "gnirut": _("Gnirut"), "cooperative": _("Cooperative")}


def results(played: Playthrough) -> Results:
    state: State = played.state
    # More players mean more rounds, and so higher scores.
    variant = _("{mode}, {n} players", mode=_MODES[state.options.mode], n=state.players)
    if state.options.mode == "cooperative":
        return Results(
            cooperative=True, best="highest", variant=variant, turning_point=_telling_round(played)
        )
    tie_break = TurningPoint(len(played.moves), _("The points won as Responder broke the tie."))
    return Results(
        ranks=ranks_by(state.scores, winners=state.winners),
        best="highest",
        variant=variant,
        turning_point=lead_taken(played) or tie_break,
    )


def _telling_round(played: Playthrough) -> TurningPoint:
    """The table's best round if it won, and its worst if it lost."""
    state: State = played.state
    totals = [sum(state.points(ended)) for ended in state.past]
    points = max(totals) if state.winners else min(totals)
    number = totals.index(points) + 1
    step = next(step for step, each in enumerate(played.states) if len(each.past) == number)
    if state.winners:
        what = _("Round {number} was the best: the table scored {points}.")
    else:
        what = _("Round {number} cost the most: the table scored {points}.")
    return TurningPoint(step, what.given(number=number, points=points))
