"""What the box's three buttons mean."""

from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.table import sounds
from companion.text import Text, _
from hardware.signals import Button, Press

if TYPE_CHECKING:
    from companion.table.table import Table

_STUCK: dict[Button, Text] = {
    "table": _("The Table button is stuck down. Check it, or use a phone instead."),
    "bank": _("The Bank button is stuck down. Check it, or use a phone instead."),
    "undo": _("The Undo button is stuck down. Check it, or use a phone instead."),
}


class Buttons:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._stuck: set[Button] = set()
        self._undo_down = False
        self._may_shut_down = False

    @property
    def warnings(self) -> list[Text]:
        return [_STUCK[button] for button in sorted(self._stuck)]

    def pressed(self, press: Press) -> None:
        if press.kind == "stuck":
            self._stuck.add(press.button)
        elif press.kind == "up":
            self._stuck.discard(press.button)
        if press.since_boot:
            return
        try:
            if press.button == "undo":
                self._undo(press)
            elif press.kind == "down":
                self._down(press)
            elif press.kind == "held" and press.button == "table":
                self._approve_host()
        except Refusal:
            self._table.voice.sound(sounds.NOT_NOW)
            raise

    def _down(self, press: Press) -> None:
        if match := self._table.match:
            self._table.stir()
            match.referee.pressed(press)
        elif press.button == "table":
            self._approve_host()

    def _approve_host(self) -> None:
        """During a game this takes a hold, or the next Done would hand the table to whoever asked."""
        if self._table.seating.approve_by_button():
            self._table.voice.sound(sounds.CHIRP)

    def _undo(self, press: Press) -> None:
        """Undo acts on release, so that a hold can mean something else."""
        table = self._table
        if press.kind == "down":
            self._undo_down = True
            self._may_shut_down = not (table.match and table.match.referee.busy())
        elif self._undo_down:
            self._undo_down = False
            if press.kind == "up" and table.match:
                table.undo()
            elif press.kind == "held" and self._may_shut_down:
                table.shut_down()
