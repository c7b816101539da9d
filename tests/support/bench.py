"""A whole table on one thread, with a clock that moves only when told. For referees, routes and templates.

bench = Bench(tmp_path)                  # or the `bench` fixture, which closes it
bench.begin(record, bots=[1])            # or bench.start("hacker", 4, forfeit=True), as a host would
bench.move(0, {"do": "pass"})            # as seat 0's phone; raises Refusal
bench.ask(0, "done"); bench.press("table"); bench.advance(1.5); bench.camera.show(sighting)
bench.state, bench.live(0), bench.page(0), bench.box.heard(), bench.notices(), bench.restart()
"""

import hashlib
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

from jinja2 import MemcachedBytecodeCache

from companion.games.game import Shelf
from companion.locales import Speaker
from companion.store.database import Database
from companion.store.games import Seat
from companion.table.gear import Gear
from companion.table.loop import Loop
from companion.table.table import Table
from hardware.signals import Press
from vision.reading import Sighting
from web.app import create_app

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


class _CompiledTemplates(dict):
    """Compiling them again for each test's app would take longer than most tests."""

    def set(self, key, value, timeout=None):
        self[key] = value


TEMPLATES = MemcachedBytecodeCache(_CompiledTemplates())


def cookie_of(name):
    return hashlib.sha256(name.encode()).hexdigest()[:43]


def phone_of(name):
    return hashlib.sha256(cookie_of(name).encode()).hexdigest()


def seat_people(table, names, bots=()):
    """Join whoever is missing, each on the phone `phone_of(name)`. Runs on the table's thread."""
    seats = []
    for number, name in enumerate(names):
        if number in bots:
            seats.append(Seat(name, bot=True))
            continue
        if not table.evening.named(name):
            table.seating.join(phone_of(name), name)
        seats.append(Seat(name, table.evening.named(name).id))
    return seats


def begin(table, record, bots=()):
    """Put a record on a table, with the moves that it has."""
    table.call(lambda: table.begin(record, seat_people(table, record.players, bots)))


@dataclass
class Sounded:
    notes: tuple
    at: float
    audible: bool
    clock: object
    cancelled: bool = False

    def cancel(self):
        self.cancelled = self.cancelled or self.at > self.clock()


class FakeBox:
    def __init__(self, clock):
        self.parts = frozenset({"table", "bank", "undo", "buzzer", "led"})
        self.clock, self.sounds, self.pattern, self.on_press = clock, [], "off", None

    def listen(self, on_press):
        self.on_press = on_press

    def play(self, notes, at=None, audible=True):
        self.sounds.append(Sounded(tuple(notes), self.clock() if at is None else at, audible, self.clock))
        return self.sounds[-1]

    def light(self, pattern):
        self.pattern = pattern

    def heard(self):
        """The sounds that have begun, in order."""
        begun = [s for s in self.sounds if s.audible and not s.cancelled and s.at <= self.clock()]
        return [sound.notes for sound in sorted(begun, key=lambda sound: sound.at)]

    def close(self):
        pass


class FakeCamera:
    """Not working until it is first shown something."""

    def __init__(self):
        self.working, self.sighting, self.kept = False, Sighting(trouble="no camera"), []
        self.sheets, self.cards, self.loop, self._on_sighting = (), False, None, None

    def listen(self, on_sighting):
        self._on_sighting = on_sighting

    def watch(self, sheets=(), cards=False):
        self.sheets, self.cards = tuple(sheets), cards
        if sheets or cards:
            self.look(self._on_sighting)

    def look(self, on_sighting):
        self.loop.post(lambda: on_sighting(self.sighting))

    def keep(self, correction):
        self.kept.append(correction)

    def show(self, sighting):
        if sighting.from_phone:
            self.loop.post(lambda: self._on_sighting(sighting))
        else:
            self.sighting, self.working = sighting, sighting.trouble != "no camera"
            self.look(self._on_sighting)
        self.loop.run_pending()


class Bench:
    def __init__(self, folder, seed=1, pace=1, **gear):
        self.folder, self.time = folder, 1000.0
        self.camera, self.box = FakeCamera(), FakeBox(lambda: self.time)
        self.gear = {"rng": Random(seed), "pace": pace, "uptime": lambda: self.time, **gear}
        self._open()

    def _open(self):
        self.loop = self.camera.loop = Loop(lambda: self.time)
        self.database = Database(self.folder)
        self.table = Table(
            Gear(self.loop, self.database, Shelf(self.folder), self.box, self.camera, **self.gear)
        )

    def close(self):
        self.database.close()

    def restart(self):
        self.close()
        for sound in self.box.sounds:
            sound.cancel()
        self.__dict__.pop("app", None)
        self._open()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def begin(self, record, bots=()):
        begin(self.table, record, bots)
        return self

    def start(self, game, people, bots=0, **chosen):
        """The way a host does it. The bots sit after the people."""
        table = self.table
        table.call(lambda: seat_people(table, NAMES[:people]))
        for _ in range(bots):
            table.call(lambda: table.save(table.evening.add_bot()))
        table.call(lambda: table.choose(game, chosen))
        table.call(table.start)
        return self

    @property
    def match(self):
        return self.table.match

    @property
    def state(self):
        return self.match.state

    @property
    def referee(self):
        return self.match.referee

    def phone(self, seat):
        return self.table.evening.person(self.match.summary.seats[seat].person).phone

    def view(self, seat):
        return self.table.snapshot.match.views[seat].view

    def live(self, seat):
        return self.table.snapshot.match.views[seat].live

    def move(self, seat, move, prompt=None):
        prompt = prompt or self.match.prompt(seat)
        self.table.call(lambda: self.table.answer(self.phone(seat), seat, prompt, move))

    def ask(self, seat, name, /, **data):
        phone, prompt = ("", "") if seat is None else (self.phone(seat), self.match.prompt(seat))
        return self.table.call(lambda: self.table.request(phone, seat, prompt, name, data))

    def undo(self, seat=0):
        self.table.call(lambda: self.table.undo(self.phone(seat), seat))

    def agree(self):
        """Everyone consents to what has been asked."""
        while poll := self.table.snapshot.poll:
            seat = poll.waiting[0]
            self.table.call(partial(self.table.consent, self.phone(seat), poll.id, True, seat))

    def edge(self, button, kind, at=None, since_boot=False):
        self.box.on_press(Press(button, kind, self.time if at is None else at, since_boot))
        self.loop.run_pending()

    def press(self, button, at=None):
        self.edge(button, "down", at)
        self.edge(button, "up", at)

    def advance(self, seconds):
        """Let time pass. Each timer runs at its own moment."""
        end = self.time + seconds
        while (due := self.loop.next_due()) is not None and due <= end:
            self.time = max(self.time, due)
            self.loop.run_pending()
        self.time = end

    def say(self, text, language="en"):
        match = self.match
        return (Speaker(language, match.names, match.game.id) if match else Speaker(language))(text)

    def notices(self):
        return [self.say(notice.text) for notice in self.table.snapshot.notices]

    def log(self):
        return [self.say(line) for line in self.table.snapshot.match.log]

    @cached_property
    def app(self):
        app = create_app(self.table)
        app.testing, app.jinja_env.bytecode_cache = True, TEMPLATES
        return app

    def client(self, name=None, language="en"):
        """A Flask test client on that person's phone; a stranger's without a name."""
        client = self.app.test_client()
        client.set_cookie("language", language)
        if name:
            client.set_cookie("phone", cookie_of(name))
        return client

    def page(self, seat, language="en"):
        """A seat's HTML; the shared screen's for None."""
        if seat is None:
            return self.client(language=language).get("/screen").text
        return self.client(self.match.names[seat], language).get("/").text
