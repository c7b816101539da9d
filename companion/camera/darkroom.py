"""The process that reads players' photographs, so that a huge or broken one cannot stall the table."""

from dataclasses import replace
from multiprocessing.connection import Connection

from companion.camera.child import run
from companion.camera.messages import Crop, Watch
from companion.camera.pictures import crop
from companion.camera.words import photograph_advice
from companion.errors import BadInput
from companion.printing.reference import open_photograph, reference_of
from companion.text import Text
from vision.advice import advise
from vision.reading import Sighting
from vision.reference import Reference
from vision.watch import sight


def _work(table: Connection) -> None:
    watch = Watch()
    references: list[Reference] = []
    while True:
        wanted, data = table.recv()
        if wanted.sheets != watch.sheets:
            references = [reference_of(sheet) for sheet in wanted.sheets]
        watch = wanted
        table.send(_develop(data, references, watch.cards))
        del data


def _develop(data: bytes, references: list[Reference], cards: bool) -> tuple[Sighting, Crop | None] | Text:
    """What the photograph shows, or what to do about it."""
    try:
        image = open_photograph(data)
    except BadInput as error:
        return error.reason
    sighting, pose = sight(image, references, cards)
    if sighting.trouble == "hand":
        return photograph_advice("covered")
    if sighting.trouble:
        advice = advise(image, references).advice
        return photograph_advice(advice[0].problem if advice else "no sheet")
    sighting = replace(sighting, from_phone=True)
    return sighting, crop(image, pose, sighting)


if __name__ == "__main__":
    run(_work)
