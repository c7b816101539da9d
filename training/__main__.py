"""From nothing to the reader's networks: python -m training FOLDER"""

from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor

from training import closeups, earlier, edges, finding, stacks
from training.draw import draw
from training.evaluate import evaluate
from training.networks import Closeup, Edges, Finder, Glance, Network, Stack, Weigher, export
from training.train import Losses, train
from vision import network

_COUNT = click.IntRange(min=1)
_GENTLY = 0.5  # of the usual size of step, so that trained networks keep what they know
_WEIGHER_STEPS = 500  # With more, it does worse on new scenes.
_NETWORKS = ("finder", "closeup", "glance", "edges", "stack", "weigher")


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", type=_COUNT, default=40_000, help="How many to draw. A thousand take 380 MB.")
@click.option("--finder-steps", type=_COUNT, default=40_000)
@click.option("--closeup-steps", type=_COUNT, default=60_000)
@click.option("--glance-steps", type=_COUNT, default=40_000)
@click.option("--edge-steps", type=_COUNT, default=30_000)
@click.option("--stack-steps", type=_COUNT, default=26_000)
@click.option("--weigher-scenes", type=_COUNT, default=14_000, help="How many more to draw, for the weigher.")
@click.option("--test-scenes", type=_COUNT, default=1000, help="How many more to draw, for the evaluation.")
@click.option(
    "--start-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with all six networks, such as vision, to teach those more.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0)
def main(
    folder: Path,
    scenes: int,
    finder_steps: int,
    closeup_steps: int,
    glance_steps: int,
    edge_steps: int,
    stack_steps: int,
    weigher_scenes: int,
    test_scenes: int,
    start_from: Path | None,
    seed: int,
) -> None:
    """Draw scenes, train the six networks into FOLDER, and measure them beside the shipped ones.

    Run it again to go on from where it stopped. To use the result, copy its .onnx files into vision/.
    """
    if folder.resolve() == network.FOLDER.resolve():
        raise click.UsageError("That folder holds the shipped networks. Name another.")
    for name in _NETWORKS:
        if start_from and not (start_from / f"{name}.onnx").is_file():
            raise click.UsageError(f"{start_from} has no {name}.onnx.")
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    finder, closeup, glance, edge_network = Finder(), Closeup(), Glance(), Edges()
    batches = draw(folder / "scenes", scenes, 3 * seed)

    def teach(name: str, taught: Network, losses: Losses, steps: int, *notes: Tensor) -> None:
        if start_from:
            earlier.load(taught, start_from / f"{name}.onnx")
            earlier.renormalise(taught, losses)
        train(taught, losses, steps, folder / f"{name}.pt", seed, notes, _GENTLY if start_from else 1)
        export(taught, folder / f"{name}.onnx")

    teach("finder", finder, partial(finding.losses, finder, batches), finder_steps)
    lessons = closeups.lessons(finder, batches, np.random.default_rng(seed))
    teach("closeup", closeup, partial(closeups.losses, closeup, lessons), closeup_steps, lessons.hardness)
    copying = partial(closeups.losses, glance, lessons, teacher=closeup)
    teach("glance", glance, copying, glance_steps, lessons.hardness)
    overhead = edges.overhead(lessons.places)
    teach("edges", edge_network, partial(edges.losses, edge_network, lessons, overhead), edge_steps)

    stack, weigher, cubes = Stack(), Weigher(), stacks.cubes_only(lessons)
    stack.begin_as(closeup)
    teach("stack", stack, partial(stacks.losses, stack, cubes), stack_steps, cubes.hardness)
    signs, stacked = stacks.close_calls(folder, draw(folder / "scenes", weigher_scenes, 3 * seed + 2))
    if len(signs):
        teach("weigher", weigher, partial(stacks.weighing_losses, weigher, signs, stacked), _WEIGHER_STEPS)
    else:
        click.echo("The weigher is left untaught, since its scenes hold no close call for these networks.")
        export(weigher, folder / "weigher.onnx")

    unseen = draw(folder / "scenes", test_scenes, 3 * seed + 1)
    for title, source in (("new", folder), ("shipped", network.FOLDER)):
        click.echo(f"{title}: {evaluate(source, unseen)}")


if __name__ == "__main__":
    main()
