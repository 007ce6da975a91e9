import math

import numpy as np
import pytest

from app.nn.activations import ACTIVATIONS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [3, 5000])
def test_tanh_is_right_for_few_sums_and_for_many(count):
    sums = np.array([*np.linspace(-25, 25, count), 0, 1e-12, -400, 400, -1.7e308, 1.7e308])
    outputs = np.empty_like(sums)
    ACTIVATIONS["tanh"].apply(sums, outputs)
    assert outputs == pytest.approx([math.tanh(d) for d in sums], abs=1e-15, rel=0)
