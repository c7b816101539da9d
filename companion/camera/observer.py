"""Turns a camera's frames into sightings, answers and previews. It runs in the camera's process."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion.base.child import give_back_memory
from companion.camera.board_sightings import described
from companion.camera.messages import Alive, Keep, Kept, Look, Preview, Reply, Seen, Still, Watch
from companion.camera.pictures import as_jpeg, crop, preview
from companion.printing.reference import references_of
from hardware.cameras import CameraError, FrameSource
from hardware.cameras.source import Picture
from vision import network
from vision.advice import advise, out_of_focus
from vision.locate import prepare
from vision.pose import Pose
from vision.reading import Sighting
from vision.reference import Reference
from vision.watch import Watcher

# All in frames, at about ten a second.
_PATIENCE = 20  # for the table to settle
_FROZEN = 20
_LIGHT_STAYS = 10
_FOCUS_EVERY = 50

_LIGHT_SHIFT = 1.22  # in grey levels, which is about half as much light again
_BLACK = 16


@dataclass
class _Waiting:
    look: Look
    given: float
    frames: int = 0


class Observer:
    def __init__(self, camera: FrameSource, tell: Callable[[object], None], recorded: bool = False) -> None:
        self._camera, self._tell, self._recorded = camera, tell, recorded
        self._watch = Watch()
        self._references: list[Reference] = []
        self._known: list[Reference] = []
        self._watcher = Watcher()
        self._told: Sighting | None = None
        self._unsettled = 0
        self._waiting: list[_Waiting] = []
        self._previews: list[Preview] = []
        self._stills: list[Still] = []
        self._last_read: tuple[Picture, Pose | None, Sighting] | None = None
        self._sample: Picture | None = None
        self._repeats = 0
        self._metered: tuple[float, ...] | None = None
        self._shifted = 0
        self._since_focus, self._focus_every = 0, _FOCUS_EVERY

    def obey(self, order: Watch | Look | Preview | Still | Keep, given: float) -> None:
        match order:
            case Watch():
                self._begin(order)
            case Look():
                self._waiting.append(_Waiting(order, given))
            case Preview():
                self._previews.append(order)
            case Still():
                self._stills.append(order)
            case Keep() if self._last_read and (cropped := crop(*self._last_read)):
                self._tell(Kept(cropped, order.correction))

    def see(self, image: Picture, taken: float) -> None:
        """Raises `CameraError` if the camera has frozen."""
        if not self._is_new(image):
            self._tell(Alive(self._camera.name))
            return
        while self._stills:
            self._tell(Reply(self._stills.pop(0).ticket, as_jpeg(image, 95)))
        sighting, told = self._watcher.see(image), self._told
        self._report(sighting, taken)
        aiming = bool(self._previews)
        while self._previews:
            self._show(self._previews.pop(0), image, sighting)
        if aiming or self._told is not told:
            give_back_memory()
        if sighting and not self._waiting:
            self._adjust(image, doubtful=aiming or sighting.doubtful)

    def _begin(self, watch: Watch) -> None:
        if (watch.sheets, watch.cards) != (self._watch.sheets, self._watch.cards):
            self._tell(Alive(self._camera.name, busy=True))
            self._references = references_of(watch.sheets)
            self._watcher = Watcher(self._references, watch.cards)
            if self._watch.pictured:  # There is no room for two large boards.
                self._last_read = None
                network.forget()
            for reference in self._references[:1]:
                prepare(reference)
            give_back_memory()
        self._watch, self._told, self._unsettled = watch, None, 0

    def _is_new(self, image: Picture) -> bool:
        """A live sensor never gives the same noise twice, unless it is pitch dark."""
        before, self._sample = self._sample, image[::24, ::24].copy()
        if before is None:
            return False
        if self._recorded or self._sample.max() < _BLACK or not np.array_equal(before, self._sample):
            self._repeats = 0
            return True
        self._repeats += 1
        if self._repeats >= _FROZEN:
            raise CameraError("silent", "The camera repeats one picture.")
        return False

    def _report(self, sighting: Sighting | None, taken: float) -> None:
        self._unsettled = 0 if sighting else self._unsettled + 1
        answered = []
        for waiting in self._waiting:
            waiting.frames += waiting.given <= taken
        for waiting in self._waiting:
            if waiting.frames:
                settled = sighting and not (self._is_hand(sighting) and waiting.look.patient)
                if not (settled or waiting.frames >= _PATIENCE):
                    break  # Looks are answered in the order in which they came.
                answered.append(waiting)
        self._waiting = [waiting for waiting in self._waiting if waiting not in answered]
        changed = sighting is not self._told if sighting else not self._told and self._unsettled >= _PATIENCE
        sighting = sighting or Sighting(trouble="moving")
        if changed:
            self._told = sighting
            if (not sighting.trouble or self._of_a_board(sighting)) and self._watcher.picture is not None:
                self._last_read = self._watcher.picture, self._watcher.pose, sighting
        tickets = tuple(waiting.look.ticket for waiting in answered)
        self._tell(Alive(self._camera.name))
        if changed or tickets:
            picture, pose = self._watcher.picture, self._watcher.pose
            if self._of_a_board(sighting) and picture is not None and pose:
                sighting = described(sighting, picture, pose, with_picture=bool(tickets))
            self._tell(Seen(self._watch.number, sighting, changed, tickets))

    def _of_a_board(self, sighting: Sighting) -> bool:
        return self._watch.pictured and sighting.reading is not None

    def _is_hand(self, sighting: Sighting) -> bool:
        """On the players' own board, a large thing that keeps still is most likely a piece or a card."""
        return sighting.trouble == "hand" and not self._of_a_board(sighting)

    def _show(self, order: Preview, image: Picture, sighting: Sighting | None) -> None:
        if order.known is not None:
            self._known = references_of(order.known)
        cards = self._watch.cards
        # While a game watches, its own sighting counts, so that the two never disagree.
        seen = (sighting or Sighting(trouble="moving")) if self._references or cards else None
        aim = advise(image, self._references or ([] if cards else self._known), cards, seen)
        self._tell(Reply(order.ticket, (aim, preview(image, order.frosted))))

    def _adjust(self, image: Picture, doubtful: bool) -> None:
        """Exposure and focus are locked, so that they do not hunt. Set them again when the room changes."""
        assert self._sample is not None
        greens = np.sort(self._sample[..., 1], axis=None)
        levels = tuple(float(greens[int(share * greens.size)]) + 8 for share in (0.5, 0.95))
        self._metered = self._metered or levels
        shift = max(max(a / b, b / a) for a, b in zip(levels, self._metered, strict=True))
        self._shifted = self._shifted + 1 if shift > _LIGHT_SHIFT else 0
        self._since_focus += 1
        focus = False
        if doubtful and self._since_focus >= self._focus_every:
            focus = out_of_focus(image)
            # Focusing blinds the camera for a while, and a fixed lens will never get any better.
            self._since_focus, self._focus_every = 0, 2 * self._focus_every if focus else _FOCUS_EVERY
        if focus or self._shifted >= _LIGHT_STAYS:
            self._tell(Alive(self._camera.name, busy=True))
            self._camera.meter(focus)
            self._tell(Alive(self._camera.name))
            self._metered, self._shifted = None, 0
