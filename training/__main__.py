"""From nothing to the three networks: python -m training FOLDER"""

from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from training import closeups, edges, finding
from training.draw import draw
from training.evaluate import evaluate
from training.networks import Closeup, Edges, Finder, export
from training.train import train
from vision import network

_COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", type=_COUNT, default=40_000, help="How many to draw. A thousand take 380 MB.")
@click.option("--finder-steps", type=_COUNT, default=40_000)
@click.option("--closeup-steps", type=_COUNT, default=60_000)
@click.option("--edge-steps", type=_COUNT, default=30_000)
@click.option("--test-scenes", type=_COUNT, default=1000, help="How many more to draw, for the evaluation.")
@click.option("--seed", type=click.IntRange(min=0), default=0)
def main(
    folder: Path,
    scenes: int,
    finder_steps: int,
    closeup_steps: int,
    edge_steps: int,
    test_scenes: int,
    seed: int,
) -> None:
    """Draw scenes, train the three networks into FOLDER, and measure them beside the shipped ones.

    Run it again to go on from where it stopped. To use the result, copy its .onnx files into vision/.
    """
    if folder.resolve() == network.FOLDER.resolve():
        raise click.UsageError("That folder holds the shipped networks. Name another.")
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    finder, closeup, edge_network = Finder(), Closeup(), Edges()
    batches = draw(folder / "scenes", scenes, 2 * seed)

    train(finder, partial(finding.losses, finder, batches), finder_steps, folder / "finder.pt", seed)
    export(finder, folder / "finder.onnx")
    lessons = closeups.lessons(finder, batches, np.random.default_rng(seed))
    losses = partial(closeups.losses, closeup, lessons)
    train(closeup, losses, closeup_steps, folder / "closeup.pt", seed, [lessons.hardness])
    export(closeup, folder / "closeup.onnx")
    losses = partial(edges.losses, edge_network, lessons, edges.overhead(lessons.places))
    train(edge_network, losses, edge_steps, folder / "edges.pt", seed)
    export(edge_network, folder / "edges.onnx")

    unseen = draw(folder / "scenes", test_scenes, 2 * seed + 1)
    for title, source in (("new", folder), ("shipped", network.FOLDER)):
        click.echo(f"{title}: {evaluate(source, unseen)}")


if __name__ == "__main__":
    main()
