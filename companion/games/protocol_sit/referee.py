"""Protocol SIT at the table: when to judge the cubes, and what to do with the verdict."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from companion.errors import Refusal
from companion.games.protocol_sit.bot_plan import BotPlan
from companion.games.protocol_sit.eyes import TROUBLE_WORDS, Eyes
from companion.games.protocol_sit.judge import Verdict, judge, own_cube
from companion.games.protocol_sit.live import Live, Question, Task, overruling, towards
from companion.games.protocol_sit.rules.moves import Move, Override, written
from companion.games.protocol_sit.rules.play import play
from companion.games.protocol_sit.rules.state import State
from companion.games.protocol_sit.scene import Fixes, Scene
from companion.games.protocol_sit.taps import MOVED_ON, Taps, asked
from companion.games.protocol_sit.tracker import Tracker, innocent
from companion.shape import Json, shaped_move
from companion.table import sounds
from companion.table.camera import Arrangement
from companion.table.referee import Referee, Request, Tableside, Unfinished
from companion.text import Player, Text, _
from hardware.signals import Press
from vision.reading import Sighting

_NOT_THE_BOTS = _("The bot chooses its own moves. Put its cubes back.")


class _Answer(Struct):
    question: int = 0
    option: Annotated[int, Meta(ge=0)] | None = None  # None: the camera's picture is right as it is.


class SitReferee(Referee[State]):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        self._eyes, self._tracker, self._taps = Eyes(table), Tracker(table.state), Taps(table)
        self._numbers = count(1)
        self._question: Question | None = None
        self._bot_plan: BotPlan | None = None
        self._looking: object | None = None
        self._on_table = False  # The move being played is one that the table already shows.
        self._ended_by_cube = False  # The last move was, so a late Done may still be meant for it.

    @property
    def _state(self) -> State:
        return self.table.state

    @property
    def _bots_turn(self) -> bool:
        return not self._state.over and self._state.side in self.table.bots

    def begin(self, resumed: bool) -> None:
        if resumed and self.table.moves:
            self._tracker.step = "put back"
        if self._eyes.sheet:
            self.table.camera.watch([self._eyes.sheet])

    def pressed(self, press: Press) -> None:
        if press.button == "table" and not self._state.over:
            self._look()

    def propose(self, seat: int, move: Json) -> None:
        if isinstance(parsed := shaped_move(move, Move), Override):
            self._ask_to_overrule(seat, parsed)
        else:
            self._taps.end_correction(seat)
            self.table.play(seat, move)

    def request(self, request: Request) -> Json | None:
        if request.seat is None and not request.host:
            raise Refusal(_("Only the players can do that."))
        if self._state.over:
            raise Refusal(_("The game is over."))
        if request.stale:
            raise Refusal(MOVED_ON)
        match request.name:
            case "done":
                self._unless_at_work(request.seat, self._look)
            case "answer":
                answer = asked(request, _Answer)
                self._check_current(answer)
                self._unless_at_work(request.seat, lambda: self._answer(answer))
            case "overrule":
                self._overrule(request.seat, asked(request, _Answer))
            case "bot-on":
                self._play_for_bot(on_table=False)
            case "correct":
                self._taps.correct(request.seat, self._seen() or Scene.of(self._state))
            case "corrected":
                if (truth := self._taps.correction(request.seat)) is None:
                    raise Refusal(MOVED_ON)
                self._offer_correction(request.seat, truth)
            case _:
                self._taps.request(request)
        return None

    def sighted(self, sighting: Sighting) -> None:
        if sighting.from_phone:
            self._tracker.blocked = True  # Anything may have happened since the last photograph.
            self._done(sighting)
        else:
            self._see(sighting)

    def moved(self, before: State, seat: int, move: Json) -> None:
        self._tracker.moved(before, self._state, seat in self.table.bots, self._on_table)
        self.table.sound(sounds.FANFARE if self._state.over else sounds.CHIRP)
        self._new_position()

    def undone(self, before: State) -> None:
        self._tracker.undone(self._state)
        self._new_position()

    def unfinished(self) -> Sequence[Unfinished]:
        return [*self._taps.unfinished(), *filter(None, [self._refused_move()])]

    def _refused_move(self) -> Unfinished | None:
        """After the buzzer, Undo means the move that was refused and not the one before it."""
        if not self._question or self._question.kind != "illegal":
            return None
        side = self._state.side
        return Unfinished(side, _("{who}’s refused move", who=Player(side)), on_table=True)

    def give_up(self, work: Unfinished) -> None:
        if work.on_table:
            self._question, self._tracker.step = None, "put back"
        else:
            self._taps.give_up(work.seat)

    def _unless_at_work(self, seat: int | None, action: Callable[[], None]) -> None:
        """What may end the turn would wipe whatever the other player is tapping in, so they are asked."""
        lost = [work for work in self._taps.unfinished() if work.seat != seat]
        question = _(
            "{who} wants the referee to judge the table. With it goes {what}.",
            who=_asker(seat),
            what=[work.what for work in lost],
        )
        self.table.ask(question, [work.seat for work in lost], action)

    def _offer_correction(self, seat: int | None, truth: Scene) -> None:
        """One player's word must not make the other's move."""
        state, accept = self._state, partial(self._corrected, seat, truth)
        if seat != state.side and (stories := self._judge(truth, done=True).stories):
            self.table.ask(_agree_to(seat, stories[0].state.log[len(state.log)]), [state.side], accept)
        else:
            self._unless_at_work(seat, accept)

    def _corrected(self, seat: int | None, truth: Scene) -> None:
        self._taps.end_correction(seat)
        self._eyes.correct(truth)
        self._take_for_true(truth)

    def bot_chose(self, seat: int, move: Json) -> None:
        """Where people move cubes, the bot's move waits until they have moved its cubes too."""
        tapping = self._tracker.step == "behind" and any(m["seat"] != seat for m in self.table.moves[-2:])
        if self._eyes.watching and (len(self.table.bots) == 2 or not tapping):
            self._bot_plan = BotPlan(self._state, shaped_move(move, Move))
        else:
            self.table.play(seat, move)

    def _new_position(self) -> None:
        self._question = self._bot_plan = None
        self._ended_by_cube = False
        self._taps.clear()
        if not self._on_table:
            self._looking = None
            if not self._eyes.watching:
                self._eyes.forget()  # That photograph is out of date.
        self._eyes.moved()
        self._compare()

    def _look(self) -> None:
        """A second press while the camera is still looking adds nothing, and an undo voids the first."""
        if self._looking:
            return
        self._looking = ticket = object()

        def looked(sighting: Sighting) -> None:
            if self._looking is ticket:
                self._looking = None
                self._done(sighting)

        self.table.camera.look(looked)

    def _see(self, sighting: Sighting) -> Scene | None:
        earlier = self._eyes.scene
        scene = self._eyes.see(sighting)
        if scene is None:
            self._tracker.blocked = True
            if self._bot_plan and not self._eyes.watching:
                self._play_for_bot(on_table=False)
        elif not self._state.over and not self._eyes.advice:
            self._compare()
            if scene != earlier:
                self._revisit_question(scene)
                self._follow(scene)
        return scene

    def _compare(self) -> None:
        if self._eyes.scene and not self._eyes.advice and not self._state.over:
            self._tracker.compare(self._state, self._eyes.scene, self._eyes.palette.learnt)

    def _revisit_question(self, scene: Scene) -> None:
        """A broken rule stays on the screens until the cubes are back."""
        question = self._question
        if question and scene != question.scene:
            stands = question.kind == "illegal" and not innocent(self._state, scene)
            self._question = replace(question, number=next(self._numbers), scene=scene) if stands else None

    def _follow(self, scene: Scene) -> None:
        """The next action cube ends a move."""
        if self._bot_plan and self._bot_plan.followed(scene):
            self._play_for_bot(on_table=True)
            self._ended_by_cube = True
        if not self._tracker.in_step or self._bots_turn:
            return
        verdict = self._judge(scene, done=False)
        if verdict.kind == "legal":
            self._play(verdict.stories[0].moves)
            self._ended_by_cube = True
        elif verdict.kind != "nothing" and not (self._question and self._question.kind == "illegal"):
            self._ask(verdict, scene, softly=True)

    def _done(self, sighting: Sighting) -> None:
        moves, was_in_step = len(self.table.moves), self._tracker.in_step
        scene, state = self._see(sighting), self._state
        if state.over:
            return
        if scene is None or self._eyes.advice:
            self._not_now(TROUBLE_WORDS[self._eyes.trouble] if self._eyes.trouble else self._eyes.advice)
        elif self._bot_plan and self._bot_plan.made(scene):
            self._play_for_bot(on_table=True)
        elif not was_in_step and scene.matches(state):
            self.table.sound(sounds.TICK)
            self.table.announce(_("The table matches the game."))
        elif not self._bots_turn:
            self._settle(scene, softly=False)
        elif moves == len(self.table.moves):
            self._not_now(_("It is {who}'s turn. Move its cubes as the phones show.", who=Player(state.side)))

    def _settle(self, scene: Scene, softly: bool) -> None:
        verdict = self._judge(scene, done=True)
        if not self._tracker.in_step:
            verdict = _out_of_step(verdict)
        elif self._ended_by_cube and scene.units == self._state.units:
            self._ended_by_cube = False
            verdict = _said_late(self._state, scene, verdict)
        if verdict.kind == "legal":
            self._play(verdict.stories[0].moves)
        elif verdict.kind == "nothing":
            self._not_now(verdict.words)
        else:
            self._ask(verdict, scene, softly)

    def _judge(self, scene: Scene, done: bool) -> Verdict:
        verdict = judge(self._state, scene, done, self._tracker.glimpse, self._tracker.blocked)
        if any(not self.table.bots.isdisjoint(story.sides) for story in verdict.stories):
            return Verdict("doubt", _NOT_THE_BOTS)
        return verdict

    def _ask(self, verdict: Verdict, scene: Scene, softly: bool) -> None:
        kind: Literal["illegal", "query", "doubt"] = "doubt"
        if verdict.kind == "illegal":
            kind = "query" if softly else "illegal"
        self._question = Question(
            next(self._numbers), kind, verdict.words or MOVED_ON, scene, verdict.stories
        )
        if not softly:
            self.table.sound(sounds.BUZZ if kind == "illegal" else sounds.NOT_NOW)

    def _not_now(self, words: Text | None) -> None:
        self.table.sound(sounds.NOT_NOW)
        if words:
            self.table.announce(words)

    def _play(self, moves: Iterable[Move], on_table: bool = True) -> None:
        self._on_table = on_table
        try:
            for move in moves:
                self.table.play(self._state.side, written(move))
        finally:
            self._on_table = False

    def _play_for_bot(self, on_table: bool) -> None:
        if not self._bot_plan:
            raise Refusal(MOVED_ON)
        self._play([self._bot_plan.move], on_table)

    def _check_current(self, answer: _Answer) -> Question:
        if not self._question or self._question.number != answer.question:
            raise Refusal(MOVED_ON)
        return self._question

    def _answer(self, answer: _Answer) -> None:
        question = self._check_current(answer)
        if answer.option is None:
            self._take_for_true(question.scene.believed())
        elif answer.option < len(question.stories):
            self._play(question.stories[answer.option].moves)
        else:
            raise Refusal(MOVED_ON)

    def _take_for_true(self, scene: Scene) -> None:
        self._tracker.vouched_for(self._state)
        self._question, self._ended_by_cube = None, False
        if self._bot_plan and (self._bot_plan.made(scene) or self._bot_plan.followed(scene)):
            self._play_for_bot(on_table=True)
        elif self._bots_turn and scene.units != self._state.units:
            self._ask(Verdict("illegal", _NOT_THE_BOTS), scene, softly=True)
        elif not self._bots_turn and not scene.matches(self._state):
            self._settle(scene, softly=True)

    def _overruling(self) -> Override | None:
        if self._question:
            scene = None if self._question.kind == "doubt" else self._question.scene
        else:
            astray = self._state.round and not self._tracker.in_step and not self._bot_plan
            scene = self._seen() if astray and not self._state.over else None
        return overruling(self._state, scene, ends_turn=not self._bots_turn) if scene else None

    def _overrule(self, seat: int | None, answer: _Answer) -> None:
        move = self._overruling()
        if not move or answer.question != (self._question.number if self._question else 0):
            raise Refusal(MOVED_ON)
        self._ask_to_overrule(seat, move)

    def _ask_to_overrule(self, seat: int | None, wanted: Override) -> None:
        """It takes both players. Against a bot, the log names the one who decided."""
        people = {0, 1} - self.table.bots
        move = structs.replace(wanted, by=min(people) if len(people) == 1 else None)
        line = play(self._state, move).log[len(self._state.log)]
        question = _agree_to(seat, line)
        self.table.ask(question, people - {seat}, lambda: self._play([move], self._overruling() == wanted))

    def _seen(self) -> Scene | None:
        """The camera's view, unless it is an old photograph or the sheet has gone."""
        if self._question:
            return self._question.scene
        current = not self._eyes.lost and (self._eyes.watching or not self._tracker.in_step)
        return self._eyes.scene if current else None

    def view(self, seat: int | None) -> Live:
        state, eyes, seen, plan = self._state, self._eyes, self._seen(), self._bot_plan
        task, to_move = self._task(seen)
        entry, correction = self._taps.entry(seat), self._taps.correction(seat)
        scene = seen or (self._tracker.supposed if to_move else None) or Scene.of(state)
        if entry:
            scene = Scene(entry.units, (*state.played, *filter(None, [entry.cube])))
        return Live(
            task=task,
            scene=correction or scene,
            fixes=Fixes() if entry or correction else to_move,
            palette=eyes.palette,
            seen=bool(seen) and not entry and not correction,
            watching=eyes.watching,
            printable=eyes.sheet is not None,
            trouble=eyes.complaint if eyes.watching else None,
            lost=eyes.lost,
            advice=eyes.advice,
            question=self._question,
            bot_plan=plan.after.log[len(state.log)] if plan else None,
            entry=entry,
            correcting=correction is not None,
            can_overrule=self._overruling() is not None,
        )

    def _task(self, seen: Scene | None) -> tuple[Task, Fixes]:
        state, question, tracker = self._state, self._question, self._tracker
        if state.over:
            return "over", Fixes()
        if question and question.kind != "doubt":
            return "play", question.put_back(state)
        if self._bot_plan:
            return "bot", towards(state, seen or Scene.of(state), self._bot_plan.scene)
        table = None if tracker.in_step else seen or tracker.supposed
        if table and (to_move := towards(state, table, Scene.of(state))):
            return (
                "put back" if tracker.step == "put back" else "catch up" if state.round else "set up",
                to_move,
            )
        return "bot thinks" if self._bots_turn else "play", Fixes()

    def arrangement(self) -> Arrangement | None:
        eyes, plan = self._eyes, self._bot_plan
        cubes = eyes.cubes(plan.scene if plan else Scene.of(self._state))
        colours = tuple(side.name for side in eyes.palette.sides)
        return Arrangement(eyes.sheet, cubes, colours, for_bot=bool(plan)) if eyes.sheet else None


def _asker(seat: int | None) -> Player | Text:
    return _("The host") if seat is None else Player(seat)


def _agree_to(seat: int | None, line: Text) -> Text:
    return _("{who} asks you to agree to this: “{line}”", who=_asker(seat), line=line)


def _out_of_step(verdict: Verdict) -> Verdict:
    if verdict.stories:
        words = _("The table did not match the game before this move. Count it all the same?")
        return Verdict("doubt", words, verdict.stories)
    return Verdict(
        "nothing", _("The table does not match the game yet. The phones show which cubes to move.")
    )


def _said_late(state: State, scene: Scene, verdict: Verdict) -> Verdict:
    """Done, when the next cube has just ended the last move and no unit has moved since."""
    cube, who = own_cube(state, scene), Player(state.side)
    if verdict.kind == "illegal" and innocent(state, scene):
        return Verdict("nothing", _("The last move has been counted. It is {who}'s turn.", who=who))
    if verdict.kind == "legal" and cube and cube.half == "points":
        words = _("The last move has been counted. Does {who} end the turn with no order?", who=who)
        return Verdict("doubt", words, verdict.stories)
    return verdict
