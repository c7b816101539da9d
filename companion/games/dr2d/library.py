"""The floors on the shelf: ours, and the players' own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, count
from pathlib import Path

from companion.api.files import about_file, on_disk, read_text, save, sync
from companion.api.rules import BadInput
from companion.api.words import Text, _
from companion.games.dr2d.floorfile import MAX_BYTES, MAX_NAME, Plan, floor_id, parse_plan, write_plan
from companion.games.dr2d.rules.setup import MAX_BOARDS

MAX_OWN = 50
_UNWRITABLE = _("The floors cannot be changed on disk ({cause}).")
# From the gentlest to the hardest, then the linked pair: title, and what to expect.
OURS = {
    "workshop": (_("Workshop"), _("a gentle first game")),
    "foundry": (_("Foundry"), _("a loop of conveyors round the presses")),
    "reactor": (_("Reactor"), _("hard: lasers, presses and potholes")),
    "day-shift": (_("Day Shift"), _("actuators bring in the Night Shift")),
    "night-shift": (_("Night Shift"), _("actuators bring in the Day Shift")),
}


@cache
def built_in() -> tuple[Plan, ...]:
    return tuple(read_plan(Path(__file__).parent / "floors" / f"{name}.toml") for name in OURS)


def title(name: str) -> Text | str:
    """Our floors' names are translated, and the players' stay as typed."""
    ours = OURS.get(floor_id(name))
    return ours[0] if ours else name


def read_plan(path: Path) -> Plan:
    with about_file(path.name):
        return _parsed(read_text(path, MAX_BYTES))


_parsed = lru_cache(maxsize=2 * MAX_OWN)(parse_plan)  # The lobby lists the floors at every change.


class Library:
    """A folder's floor files as they are now, after the built-in floors."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path] = {}
        self.plans = {plan.id: plan for plan in built_in()}
        self.faults: dict[str, Text] = {}  # by file name
        namesakes = {}
        for path in _floor_files(folder):
            try:
                plan = read_plan(path)
            except BadInput as error:
                self.faults[path.name] = error.reason
                continue
            if plan.id in self.plans:
                namesakes[path] = plan
            else:
                self._add(plan, path)
        for path, plan in namesakes.items():
            self._add(next(each for each in _numbered(plan) if each.id not in self.plans), path)

    def _add(self, plan: Plan, path: Path) -> None:
        self.plans[plan.id], self._paths[plan.id] = plan, path

    @property
    def own(self) -> list[Plan]:
        return [self.plans[name] for name in self._paths]

    def find(self, name: str) -> Plan:
        if floor_id(name) not in self.plans:
            raise BadInput(_("There is no floor called “{name}”.", name=name[:40]))
        return self.plans[floor_id(name)]

    def linked(self, first: Plan) -> list[Plan]:
        """A game's floors: this one, and those that actuators bring in, until one comes round again."""
        found = {first.id: first}
        last = first
        while last.floor.has("actuator") and floor_id(last.next) not in found:
            if floor_id(last.next) not in self.plans:
                reason = _(
                    "The actuators of “{name}” bring in “{next}”, and there is no such floor.",
                    name=last.name,
                    next=last.next,
                )
                raise BadInput(reason)
            last = self.find(last.next)
            found[last.id] = last
            if len(found) > MAX_BOARDS:
                raise BadInput(_("A game has 1 to {n} floors.", n=MAX_BOARDS))
        return list(found.values())

    def check_name(self, plan: Plan, replacing: str) -> None:
        """Only the floor being edited is ever overwritten."""
        if plan.id in self.plans and (plan.id != replacing.partition("@")[0] or plan.id not in self._paths):
            raise BadInput(
                _("There is already a floor called “{name}”. Choose another name.", name=plan.name)
            )

    def was_changed(self, plan: Plan, replacing: str) -> bool:
        """Whether saving would erase what somebody saved after the edition `replacing` was opened."""
        there = self.plans.get(replacing.partition("@")[0])
        return there is not None and there != plan and "@" in replacing and replacing != there.edition

    def renamed(self, plan: Plan, replacing: str) -> Plan | None:
        """The floor to which saving would give a new name."""
        old = replacing.partition("@")[0]
        renaming = old != plan.id and old in self._paths and not self.was_changed(plan, replacing)
        return self.plans[old] if renaming else None

    def save(self, plan: Plan, replacing: str = "") -> Plan:
        """Returns the floor as it was saved: beside the other one, if that `was_changed`."""
        self.check_name(plan, replacing)
        if old := self.renamed(plan, replacing):
            return self._rename(old, plan)
        if self.was_changed(plan, replacing):
            plan = next(
                each for each in chain([plan], _numbered(plan)) if self.plans.get(each.id, each) == each
            )
        if plan.id not in self._paths and len(self._paths) >= MAX_OWN:
            raise BadInput(_("The shelf holds {n} floors of your own. Delete one first.", n=MAX_OWN))
        _write(self._paths.get(plan.id) or next(p for p in self._file_names(plan) if not p.exists()), plan)
        return plan

    def _rename(self, old: Plan, plan: Plan) -> Plan:
        """It keeps its file, so that no power cut can leave both. Actuators that brought it in still do."""
        if _brings_in(plan, old):
            plan = replace(plan, next=plan.name)
        _write(self._paths[old.id], plan)
        for other in self.own:
            if other != old and _brings_in(other, old):
                _write(self._paths[other.id], replace(other, next=plan.name))
        return plan

    def fit_in(self, restored: Path) -> None:
        """Give each floor of a backup a name that is free here, and keep its links to the others."""
        arriving = {}
        for path in _floor_files(restored):
            with suppress(BadInput):  # It joins the shelf as it is, and the floors' page says what is wrong.
                arriving[path] = read_plan(path)
        taken = {plan.id for plan in arriving.values()} - set(self.plans)
        named: dict[Path, Plan] = {}
        for path, plan in arriving.items():
            if twin := self._twin_of(plan):
                named[path] = twin
                path.unlink()
            else:
                used = {*self.plans, *(each.id for each in named.values()), *(taken - {plan.id})}
                named[path] = next(each for each in chain([plan], _numbered(plan)) if each.id not in used)
        names = {arriving[path].id: plan.name for path, plan in reversed(named.items())}
        for path, plan in named.items():
            brought_in = names.get(floor_id(plan.next), plan.next)
            if floor_id(brought_in) != floor_id(plan.next):
                plan = replace(plan, next=brought_in)
            if path.exists() and plan != arriving[path]:
                path.write_text(write_plan(plan), encoding="utf-8")

    def _twin_of(self, plan: Plan) -> Plan | None:
        """The same floor on the shelf, where an earlier restore may have numbered it."""
        alike = (each for each in self.plans.values() if each.floor == plan.floor)
        return next(
            (each for each in alike if _is_named(each.name, plan.name) and _is_named(each.next, plan.next)),
            None,
        )

    def _file_names(self, plan: Plan) -> Iterable[Path]:
        stem = plan.id.encode("ascii", "ignore").decode().strip("-") or "floor"
        yield self._folder / f"{stem}.toml"
        yield from (self._folder / f"{stem}-{n}.toml" for n in range(2, 10_000))

    def delete(self, name: str) -> None:
        plan = self.find(name)
        if plan.id not in self._paths:
            raise BadInput(_("The built-in floors cannot be deleted."))
        if needing := [each.name for each in self.own if each != plan and _brings_in(each, plan)]:
            reason = _(
                "The actuators of {floors} bring in “{name}”. Give them another floor first.",
                floors=needing,
                name=plan.name,
            )
            raise BadInput(reason)
        self._remove(self._paths[plan.id])

    def delete_faulty(self, file_name: str) -> None:
        if file_name in self.faults:
            self._remove(self._folder / file_name)

    def _remove(self, path: Path) -> None:
        with on_disk(_UNWRITABLE):
            path.unlink(missing_ok=True)
            sync(self._folder)


def _write(path: Path, plan: Plan) -> None:
    with on_disk(_UNWRITABLE):
        save(path, write_plan(plan).encode())


def _floor_files(folder: Path) -> list[Path]:
    """`cellar.toml` comes before `cellar-2.toml`, and so keeps the name that both may have."""
    return sorted(folder.glob("*.[tT][oO][mM][lL]"), key=lambda path: (path.stem, path.suffix))


def _brings_in(plan: Plan, other: Plan) -> bool:
    return plan.floor.has("actuator") and floor_id(plan.next) == other.id


def _numbered(plan: Plan) -> Iterator[Plan]:
    return (replace(plan, name=_with_number(plan.name, number)) for number in count(2))


def _with_number(name: str, number: int) -> str:
    stem = name[: MAX_NAME - len(f" {number}")]
    while not floor_id(f"{stem} {number}").endswith(str(number)):
        stem = stem[:-1]  # Some letters take more room in an id, which is cut short too.
    return f"{stem.rstrip()} {number}"


def _is_named(name: str, original: str) -> bool:
    number = name.rpartition(" ")[2]
    return floor_id(name) == floor_id(original) or (
        number.isdecimal() and name == _with_number(original, int(number))
    )
