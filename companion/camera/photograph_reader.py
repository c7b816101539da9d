"""The process that reads players' photographs, so that a huge or broken one cannot stall the table."""

from dataclasses import replace

from companion.base.child import Link, give_back_memory
from companion.base.errors import BadInput, PlayerError
from companion.base.pictures import refusal_of
from companion.camera import board_work
from companion.camera.board_sightings import photographed
from companion.camera.messages import BoardWork, Crop, Photograph, Watch
from companion.camera.pictures import crop
from companion.camera.words import photograph_advice
from companion.printing.reference import references_of
from vision import network
from vision.advice import advise
from vision.decoding import BadPicture
from vision.locate import prepare
from vision.photograph import decode_photograph
from vision.reading import Sighting
from vision.reference import Reference
from vision.watch import sight


class _Reader:
    def __init__(self) -> None:
        self._watch = Watch()
        self._references: list[Reference] = []

    def expect(self, watch: Watch) -> None:
        if watch.sheets != self._watch.sheets:
            self._references = references_of(watch.sheets)
            network.forget()
            if watch.pictured:
                prepare(self._references[0])
        self._watch = watch

    def answer(self, job: Photograph | BoardWork) -> object:
        """What was asked for, or a sentence that says what to do instead."""
        try:
            if isinstance(job, BoardWork):
                self.expect(Watch())  # There is no room for two boards.
                return getattr(board_work, job.name)(*job.arguments)
            self.expect(job.watch)
            return self._read(job.data)
        except BadPicture as error:
            return refusal_of(error).reason
        except PlayerError as error:
            return error.reason

    def _read(self, data: bytes) -> tuple[Sighting, Crop | None]:
        image = decode_photograph(data)
        if self._watch.pictured:
            board, place = photographed(image, self._references[0])
            return board, crop(image, place, board)
        sighting, pose = sight(image, self._references, self._watch.cards)
        if sighting.trouble == "hand":
            raise BadInput(photograph_advice("covered"))
        if sighting.trouble:
            advice = advise(image, self._references, seen=sighting).advice
            raise BadInput(photograph_advice(advice[0].problem if advice else "no sheet"))
        sighting = replace(sighting, from_phone=True)
        return sighting, crop(image, pose, sighting)


def as_child(table: Link) -> None:
    reader = _Reader()
    while True:
        job = table.recv()
        if isinstance(job, Watch):
            reader.expect(job)
        else:
            table.send(reader.answer(job))
        del job
        give_back_memory()
