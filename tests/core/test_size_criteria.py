import numpy as np
import pytest

import shrinkage_core as sc


def test_a_hand_case():
    scores = sc.size_criteria([90, 40, 35], rows=10, inputs=2)
    assert scores.noise_variance == 5
    assert scores.cp == pytest.approx([9, 5, 5.5])
    assert scores.bic == pytest.approx([9, 5.151293, 5.802585])
    assert scores.adjusted_r2 == pytest.approx([0, 0.5, 0.5])


def test_cp_estimates_the_error_on_new_noise_for_subsets_fixed_in_advance():
    rng, rows, repeats = np.random.default_rng(0), 20, 4000
    X = np.column_stack([np.ones(rows), rng.standard_normal((rows, 4))])
    y, new_y = X @ [1, 2, 0.5, 0, 0] + rng.standard_normal((2, repeats, rows))
    fitted = np.array([y @ X[:, :size] @ np.linalg.pinv(X[:, :size]) for size in range(1, 6)])
    cp = [sc.size_criteria(rss, rows=rows, inputs=4).cp for rss in ((y - fitted) ** 2).sum(axis=2).T]
    for_intercept = 2 / rows  # the same at every size, so Cp leaves it out
    assert np.mean(cp, axis=0) + for_intercept == pytest.approx(((new_y - fitted) ** 2).mean(axis=(1, 2)), rel=0.02)


@pytest.mark.parametrize(("rows", "inputs"), [(3, 2), (3, 9), (50, 9)])
def test_the_noise_variance_needs_the_full_model_and_a_spare_row(rows, inputs):
    scores = sc.size_criteria([8, 2, 0], rows=rows, inputs=inputs)
    assert scores.noise_variance is scores.cp is scores.bic is None
    assert np.isnan(scores.adjusted_r2).tolist() == [False, False, rows == 3]


@pytest.mark.parametrize("rss", [[], [0, 0], [4, 3, 2, 1], [4, np.nan]])
def test_an_impossible_rss_is_refused(rss):
    with pytest.raises(ValueError, match="rss"):
        sc.size_criteria(rss, rows=10, inputs=2)
