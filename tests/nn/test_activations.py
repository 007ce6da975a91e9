import math

import numpy as np
import pytest

from app.nn.examples import with_ones
from app.nn.passes import Forward
from app.nn.shape import Shape
from app.nn.starts import pass_on


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [3, 5000])
def test_tanh_is_right_for_few_sums_and_for_many(count):
    sums = np.array([*np.linspace(-25, 25, count), 0, 1e-12, -400, 400, -1.7e308, 1.7e308])
    inputs, weights = with_ones(sums[:, None]), np.array([0.0, 1.0])
    network = Forward(Shape((1, 1), ("tanh",)), weights, len(sums))
    network.forward(inputs.T)
    expected = pytest.approx([math.tanh(d) for d in sums], abs=1e-15, rel=0)
    assert network.outputs[0][0] == expected
    assert pass_on(inputs, weights[None], "tanh")[:, 1] == expected
