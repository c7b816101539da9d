import numpy as np
import pytest

from vision import finder, network


@pytest.mark.parametrize("nodes", [(130, 40), (24, 282), (132, 134)])
def test_a_large_board_read_in_parts_gives_the_answers_of_the_whole(nodes):
    rng = np.random.default_rng(0)
    planes = rng.uniform(100, 220, (6, *(finder.STRIDE * n for n in nodes))).astype(np.uint8)
    lean = rng.normal(0, 0.2, (2, *nodes))
    whole = network.run("finder", finder.inputs(planes[None], lean[None]))[0]
    np.testing.assert_allclose(finder.run(planes, lean), whole, atol=1e-3)
