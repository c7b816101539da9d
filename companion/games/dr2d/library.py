"""The floors on the shelf: ours, and the players' own."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from companion.errors import BadInput
from companion.files import in_file, read_text, save, sync
from companion.games.dr2d.floorfile import MAX_BYTES, Plan, floor_id, parse_plan, write_plan
from companion.games.dr2d.rules.setup import MAX_BOARDS
from companion.text import Text, _

MAX_OWN = 50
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
    try:
        return _parsed(read_text(path, MAX_BYTES))
    except BadInput as error:
        raise in_file(path.name, error) from None


_parsed = lru_cache(maxsize=2 * MAX_OWN)(parse_plan)  # The lobby lists the floors at every change.


class Library:
    """A folder's floor files as they are now, after the built-in floors."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path] = {}
        self.plans = {plan.id: plan for plan in built_in()}
        self.faults: list[Text] = []
        for path in sorted(folder.glob("*.[tT][oO][mM][lL]")):
            try:
                self._add(path)
            except BadInput as error:
                self.faults.append(error.reason)

    def _add(self, path: Path) -> None:
        plan = read_plan(path)
        if plan.id in self.plans:
            raise in_file(path.name, _taken(plan))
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
        chain = {first.id: first}
        last = first
        while last.floor.has("actuator") and floor_id(last.next) not in chain:
            if floor_id(last.next) not in self.plans:
                reason = _(
                    "The actuators of “{name}” bring in “{next}”, and there is no such floor.",
                    name=last.name,
                    next=last.next,
                )
                raise BadInput(reason)
            last = self.find(last.next)
            chain[last.id] = last
            if len(chain) > MAX_BOARDS:
                raise BadInput(_("A game has 1 to {n} floors.", n=MAX_BOARDS))
        return list(chain.values())

    def check_name(self, plan: Plan, replacing: str) -> None:
        """Only the floor being edited is ever overwritten. Under a new name it is a new floor."""
        if plan.id in self.plans and (plan.id != replacing or plan.id not in self._paths):
            raise _taken(plan)

    def save(self, plan: Plan, replacing: str = "") -> None:
        self.check_name(plan, replacing)
        if plan.id not in self._paths and len(self._paths) >= MAX_OWN:
            raise BadInput(_("The shelf holds {n} floors of your own. Delete one first.", n=MAX_OWN))
        path = self._paths.get(plan.id) or next(p for p in self._file_names(plan) if not p.exists())
        try:
            save(path, write_plan(plan).encode())
        except OSError as error:
            raise _unwritable(error) from None

    def _file_names(self, plan: Plan) -> Iterable[Path]:
        stem = plan.id.encode("ascii", "ignore").decode().strip("-") or "floor"
        yield self._folder / f"{stem}.toml"
        yield from (self._folder / f"{stem}-{n}.toml" for n in range(2, 10_000))

    def delete(self, name: str) -> None:
        plan = self.find(name)
        if plan.id not in self._paths:
            raise BadInput(_("The built-in floors cannot be deleted."))
        try:
            self._paths[plan.id].unlink(missing_ok=True)
            sync(self._folder)
        except OSError as error:
            raise _unwritable(error) from None


def _taken(plan: Plan) -> BadInput:
    return BadInput(_("There is already a floor called “{name}”. Choose another name.", name=plan.name))


def _unwritable(error: OSError) -> BadInput:
    return BadInput(_("The floors cannot be changed on disk ({cause}).", cause=error.strerror or str(error)))
