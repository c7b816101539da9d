"""A finished game, step by step."""

import threading
from typing import Any

from flask import g, render_template, request

from companion.api.context import PlayContext
from companion.api.record import Playthrough
from companion.api.routes import language
from companion.base.errors import PlayerError
from companion.base.languages import Speaker
from companion.base.names import isolated
from companion.store.history import Finished
from companion.store.play import Play
from web.captions import captions
from web.games import files_of
from web.screens import draw_play

_ONE_REPLAY = threading.Lock()  # The longest game takes 200 MB to replay, and ten phones may ask together.


def replay_page(stored: Finished, joined: bool) -> str:
    summary, moves = stored.summary, len(stored.record.moves)
    step = min(max(request.args.get("step", moves, type=int), 0), moves)
    g.speaker = Speaker(language(), [isolated(name) for name in summary.names])
    values = {
        "summary": summary,
        "counted": Play(summary),
        "joined": joined,
        "step": step,
        "moves": moves,
        "log": stored.story.get(language()) or stored.story.get("en", []),
        "play": None,
        "files": (),
    }
    with _ONE_REPLAY:
        return render_template("history/replay.html", **{**values, **_position(stored, step)})


def _position(stored: Finished, step: int) -> dict[str, Any]:
    """Nothing, if today's rules are missing or reach another result: the stored story then stands alone."""
    try:
        played = Playthrough.of(stored.record)
    except PlayerError:
        return {}
    if played.result() != stored.record.result:
        return {}
    state = played.states[step]
    outcome, view = played.rules.outcome(state), played.rules.view(state, None)
    context = PlayContext(
        view=view,
        public=view,
        names=stored.summary.names,
        bots=frozenset(stored.record.bots or ()),
        awaited=() if outcome.over else played.rules.awaited(state),
        options=stored.record.options or {},
        outcome=outcome if outcome.over else None,
    )
    game = played.game
    return {
        "game": game,
        "files": files_of(game),
        "play": draw_play(game, context),
        "log": played.rules.log(state),
        "captions": captions(played, step),
    }
