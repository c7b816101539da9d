"""Protocol SIT at the table: what the phones and the buttons ask for, and who must agree to it."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, structs

from companion.api import sounds
from companion.api.referee import MOVED_ON, Press, Referee, Request, Tableside, Unfinished, on_request
from companion.api.rules import Json, Refusal, validate_move
from companion.api.watching import Arrangement, Sighting
from companion.api.words import Player, Text, _
from companion.games.protocol_sit.bot_plan import BotPlan
from companion.games.protocol_sit.follower import Follower
from companion.games.protocol_sit.live import Live, live_view
from companion.games.protocol_sit.question import Question
from companion.games.protocol_sit.rules.moves import Move, Override
from companion.games.protocol_sit.rules.play import play
from companion.games.protocol_sit.rules.state import State
from companion.games.protocol_sit.scene import Scene
from companion.games.protocol_sit.taps import Taps

_Option = Annotated[int, Meta(ge=0)]


class SitReferee(Referee[State]):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        self.parts = self._cubes, self._taps = Follower(table), Taps(table)

    def begin(self, resumed: bool) -> None:
        if resumed and self.table.moves:
            self._cubes.tracker.step = "put back"
        if self._cubes.reader.sheet:
            self.table.camera.watch([self._cubes.reader.sheet])

    def pressed(self, press: Press) -> None:
        if press.button == "table" and not self.table.state.over:
            self._cubes.look()

    def propose(self, seat: int, move: Json) -> None:
        if isinstance(parsed := validate_move(move, Move), Override):
            self._ask_to_overrule(seat, parsed)
        else:
            self._taps.end_correction(seat)
            self.table.play(seat, move)

    def request(self, request: Request) -> Json | None:
        if self.table.state.over:
            raise Refusal(_("The game is over."))
        return super().request(request)

    @on_request("done", fresh=True)
    def _done(self, request: Request) -> None:
        self._unless_at_work(request.seat, self._cubes.look)

    @on_request("answer", fresh=True)
    def _answer(self, request: Request, *, question: int = 0, option: _Option | None = None) -> None:
        """With no `option`, the camera's picture is right as it is."""

        def answer() -> None:
            asked = self._still_asked(question)
            if option is None:
                self._cubes.take_for_true(asked.scene.believed())
            elif option < len(asked.stories):
                self._cubes.play(asked.stories[option].moves)
            else:
                raise Refusal(MOVED_ON)

        self._still_asked(question)
        self._unless_at_work(request.seat, answer)

    def _still_asked(self, number: int) -> Question:
        if not self._cubes.question or self._cubes.question.number != number:
            raise Refusal(MOVED_ON)
        return self._cubes.question

    @on_request("overrule", fresh=True)
    def _overrule(self, request: Request, *, question: int = 0) -> None:
        move, asked = self._cubes.overruling(), self._cubes.question
        if not move or question != (asked.number if asked else 0):
            raise Refusal(MOVED_ON)
        self._ask_to_overrule(request.seat, move)

    @on_request("bot-on", fresh=True)
    def _let_the_bot_play(self, request: Request) -> None:
        self._cubes.play_for_bot(on_table=False)

    @on_request("correct", fresh=True)
    def _begin_correction(self, request: Request) -> None:
        self._taps.correct(request.seat, self._cubes.seen() or Scene.of(self.table.state))

    @on_request("corrected", fresh=True)
    def _offer_correction(self, request: Request) -> None:
        """One player's word must not make the other's move."""
        state, seat = self.table.state, request.seat
        if (truth := self._taps.correction(seat)) is None:
            raise Refusal(MOVED_ON)

        def accept() -> None:
            self._taps.end_correction(seat)
            self._cubes.reader.correct(truth)
            self._cubes.take_for_true(truth)

        if seat != state.side and (stories := self._cubes.judge(truth, done=True).stories):
            self.table.ask(_agree_to(seat, stories[0].state.log[len(state.log)]), [state.side], accept)
        else:
            self._unless_at_work(seat, accept)

    def _unless_at_work(self, seat: int | None, action: Callable[[], None]) -> None:
        """What may end the turn would wipe whatever the other player is tapping in, so they are asked."""
        lost = [work for work in self._taps.unfinished() if work.seat != seat]
        question = _(
            "{who} wants the referee to judge the table. With it goes {what}.",
            who=_asker(seat),
            what=[work.what for work in lost],
        )
        self.table.ask(question, [work.seat for work in lost], action)

    def _ask_to_overrule(self, seat: int | None, wanted: Override) -> None:
        """It takes both players. Against a bot, the log names the one who decided."""
        people = {0, 1} - self.table.bots
        move = structs.replace(wanted, by=min(people) if len(people) == 1 else None)
        line = play(self.table.state, move).log[len(self.table.state.log)]
        question = _agree_to(seat, line)
        self.table.ask(
            question, people - {seat}, lambda: self._cubes.play([move], self._cubes.overruling() == wanted)
        )

    def sighted(self, sighting: Sighting) -> None:
        self._cubes.sighted(sighting)

    def moved(self, before: State, seat: int, move: Json) -> None:
        self.table.sound(sounds.FANFARE if self.table.state.over else sounds.CHIRP)
        self._taps.clear()
        self._cubes.moved(before, seat)

    def undone(self, before: State) -> None:
        self._taps.clear()
        self._cubes.undone(before)

    def unfinished(self) -> Sequence[Unfinished]:
        return [*self._taps.unfinished(), *filter(None, [self._refused_move()])]

    def _refused_move(self) -> Unfinished | None:
        """After the buzzer, Undo means the move that was refused and not the one before it."""
        if not self._cubes.question or self._cubes.question.kind != "illegal":
            return None
        side = self.table.state.side
        return Unfinished(side, _("{who}’s refused move", who=Player(side)), on_table=True)

    def give_up(self, work: Unfinished) -> None:
        if work.on_table:
            self._cubes.question, self._cubes.tracker.step = None, "put back"
        else:
            self._taps.give_up(work.seat)

    def bot_chose(self, seat: int, move: Json) -> None:
        """Where people move cubes, the bot's move waits until they have moved its cubes too."""
        tapping = self._cubes.tracker.step == "behind" and any(
            m["seat"] != seat for m in self.table.moves[-2:]
        )
        if self._cubes.reader.watching and (len(self.table.bots) == 2 or not tapping):
            self._cubes.bot_plan = BotPlan(self.table.state, validate_move(move, Move))
        else:
            self.table.play(seat, move)

    def view(self, seat: int | None) -> Live:
        return live_view(self._cubes, self._taps, seat)

    def arrangement(self) -> Arrangement | None:
        reader, plan = self._cubes.reader, self._cubes.bot_plan
        cubes = reader.cubes(plan.scene if plan else Scene.of(self.table.state))
        colours = tuple(side.name for side in reader.palette.sides)
        return Arrangement(reader.sheet, cubes, colours, for_bot=bool(plan)) if reader.sheet else None


def _asker(seat: int | None) -> Player | Text:
    return _("The host") if seat is None else Player(seat)


def _agree_to(seat: int | None, line: Text) -> Text:
    return _("{who} asks you to agree to this: “{line}”", who=_asker(seat), line=line)
