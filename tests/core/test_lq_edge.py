import numpy as np
import pytest

from shrinkage_core.lq import lq_edge


@pytest.mark.parametrize("q", [0.05, 0.3, 0.95, 1, 1.2, 2, 4])
def test_the_edge_runs_from_the_axis_to_the_diagonal_at_the_points_penalty(q):
    for through in np.random.default_rng(0).uniform(-3, 3, (20, 2)):
        x, y = lq_edge(q, through, far=4)
        assert x**q + y**q == pytest.approx((np.abs(through) ** q).sum())
        assert x[-1] == pytest.approx(y[-1])
        assert y[0] == pytest.approx(0, abs=1e-9) or x[0] == pytest.approx(4)


def test_lassos_edge_is_straight():
    assert lq_edge(1, [1.5, -0.5], far=4).sum(axis=0) == pytest.approx(2)


@pytest.mark.parametrize(
    ("through", "ends"), [((0, 0), [[0, 0], [0, 0]]), ((0, -2), [[4, 0], [0, 0]]), ((1, 2), [[4, 0], [4, 4]])]
)
def test_counting_gives_a_point_the_axes_or_the_plane(through, ends):
    assert lq_edge(0, through, far=4).T[[0, -1]].tolist() == ends


@pytest.mark.parametrize("through", [(3, 0), (3, 1)])
def test_spikes_too_long_for_a_float_are_cut_off(through):
    edge = lq_edge(1e-6, through, far=4)
    assert np.isfinite(edge).all() and edge.max() <= 4


def test_a_bad_power_is_named():
    with pytest.raises(ValueError, match=r"^q"):
        lq_edge(-1, [1, 1], far=4)
