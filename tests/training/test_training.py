"""The whole of training, on a handful of scenes."""

import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from click.testing import CliRunner  # noqa: E402

from training import earlier  # noqa: E402
from training.__main__ import main  # noqa: E402
from training.networks import Closeup, Edges, Finder, Glance, Stack, Weigher, export  # noqa: E402
from training.train import train  # noqa: E402
from vision import network  # noqa: E402

TINY = ["--scenes", "6", "--test-scenes", "4", "--finder-steps", "2", "--closeup-steps", "2"]
TINY += ["--glance-steps", "2", "--edge-steps", "2", "--stack-steps", "2", "--weigher-scenes", "6"]


def shipped():
    return {path.name: path.read_bytes() for path in network.FOLDER.glob("*.onnx")}


def test_one_command_goes_from_nothing_to_measured_networks_and_leaves_the_shipped_ones(tmp_path):
    before, folder = shipped(), tmp_path / "not" / "there"
    result = CliRunner().invoke(main, [str(folder), *TINY], catch_exceptions=False)
    assert (
        {path.name for path in folder.glob("*.onnx")}
        == set(before)
        == {f"{name}.onnx" for name in ("finder", "closeup", "glance", "edges", "stack", "weigher")}
    )
    new, old = (line.split() for line in result.output.splitlines()[-2:])
    assert (new[0], old[0]) == ("new:", "shipped:")
    assert int(new[4]) < int(old[2]) / 2 < int(old[4])
    assert shipped() == before


@pytest.mark.parametrize("layers", [Finder, Closeup, Glance, Edges, Stack, Weigher])
def test_an_exported_network_answers_in_opencv_as_it_did_in_training(layers, tmp_path, monkeypatch):
    torch.manual_seed(0)
    trained = layers().eval()
    inputs = {name: 30 * torch.randn_like(example) for name, example in trained.examples().items()}
    export(trained, tmp_path / "any.onnx")
    monkeypatch.setattr(network, "FOLDER", tmp_path)
    said = network.run("any", {name: values.numpy() for name, values in inputs.items()})
    assert said == pytest.approx(trained(**inputs).detach().numpy(), abs=1e-3)


@pytest.mark.parametrize("layers", [Finder, Closeup, Glance, Edges, Stack, Weigher])
def test_a_shipped_network_is_taken_up_again_with_the_answers_that_it_gave(layers):
    torch.manual_seed(0)
    name, again = layers.__name__.lower(), layers()
    inputs = {key: 5 * torch.randn(16, *each.shape[1:]) for key, each in again.examples().items()}
    said = network.run(name, {key: values.numpy() for key, values in inputs.items()})
    earlier.load(again, network.FOLDER / f"{name}.onnx")
    earlier.renormalise(again, lambda _rng: again(**inputs))
    assert again.eval()(**inputs).detach().numpy() == pytest.approx(said, abs=1e-2)
    assert abs(again.train()(**inputs).detach().numpy() - said).mean() < 0.05 * abs(said).mean()


def test_the_weigher_is_taught_on_the_close_calls_of_networks_that_can_read(tmp_path):
    options = [str(tmp_path), "--start-from", str(network.FOLDER), *TINY]
    output = CliRunner().invoke(main, options, catch_exceptions=False).output
    new, old = (line.split() for line in output.splitlines()[-2:])
    assert "weigher: step 500 of 500" in output
    assert int(new[4]) > 0.8 * int(old[4])


def test_a_folder_to_start_from_must_hold_the_networks(tmp_path):
    result = CliRunner().invoke(main, [str(tmp_path / "run"), "--start-from", str(tmp_path), *TINY])
    assert (result.exit_code, "has no finder.onnx" in result.output) == (2, True)


def test_the_folder_of_the_shipped_networks_is_refused():
    result = CliRunner().invoke(main, [str(network.FOLDER), *TINY])
    assert (result.exit_code, "shipped networks" in result.output) == (2, True)


def test_a_run_that_was_stopped_ends_as_one_that_was_not(tmp_path, monkeypatch):
    monkeypatch.setattr("training.train._SAVE_EVERY", 2)

    def weights(name, stop_after=99):
        torch.manual_seed(0)
        layer, steps = torch.nn.Conv2d(2, 2, 1), iter(range(stop_after))

        def losses(rng):
            next(steps)
            return layer(torch.from_numpy(rng.random((1, 2, 3, 3), "float32"))).square().flatten()

        train(layer, losses, 6, tmp_path / name, seed=0)
        return layer.weight.tolist(), layer.bias.tolist(), next(steps)

    with pytest.raises(StopIteration):
        weights("stopped.pt", stop_after=3)
    *whole, _steps = weights("whole.pt")
    assert weights("stopped.pt") == (*whole, 4)
