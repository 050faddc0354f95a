import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, KFold, LeaveOneGroupOut, ShuffleSplit

import shrinkage_core as sc
from shrinkage_core.splits import make_splits


def visits(seed=0, patients=24, inputs=30):
    """Each patient's visits are nearly alike, and y is noise of variance 1: no honest error is near 0."""
    rng = np.random.default_rng(seed)
    patient = rng.permutation(np.repeat(np.arange(patients), rng.integers(4, 12, patients)))
    rows = rng.standard_normal((patients, inputs + 1))[patient] + 0.05 * rng.standard_normal((len(patient), inputs + 1))
    return rows[:, 1:], rows[:, 0], patient


X, y, PATIENT = visits()
ALL = np.ones(len(y), dtype=bool)


@pytest.mark.parametrize("method", [sc.lasso, sc.ridge, sc.elastic_net, sc.forward_stepwise, sc.backward_stepwise])
def test_a_model_cannot_score_by_recognising_a_patient(method):
    assert method(X, y, cv=5).mse.min() < 0.1
    assert method(X, y, cv=5, groups=PATIENT).mse.min() > 0.3


@pytest.mark.parametrize(
    ("cv", "repeats"),
    [(5, 3), (24, 1), (KFold(4), 1), (ShuffleSplit(1, test_size=0.3), 4), (GroupShuffleSplit(1), 4)],
)
def test_every_split_keeps_groups_whole(cv, repeats):
    splits = make_splits(cv, repeats, 0, ALL, PATIENT)
    assert len({tuple(split.test) for split in splits}) == len(splits) > 1
    for split in splits:
        assert not set(PATIENT[split.test]) & set(PATIENT[split.training_rows(len(y))])


def test_folds_test_each_row_once_and_are_balanced():
    splits = make_splits(5, 1, 0, ALL, PATIENT)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(y)))
    assert np.ptp([len(split.test) for split in splits]) <= np.bincount(PATIENT).max()


def test_group_splitters_give_their_own_folds():
    pairs = list(LeaveOneGroupOut().split(X, groups=PATIENT))
    want = sc.best_subset(X[:, :4], y, cv=pairs).mse
    for cv in (pairs, 24, LeaveOneGroupOut(), GroupKFold(24)):
        assert_allclose(sc.best_subset(X[:, :4], y, cv=cv, groups=PATIENT).mse, want)


def test_only_which_rows_share_a_label_matters():
    want = sc.lasso(X, y, cv=5, groups=PATIENT).fold_mse
    for labels in ([f"p{number}" for number in PATIENT], pd.Series(-PATIENT, dtype="category"), PATIENT[:, None] / 7):
        assert_array_equal(sc.lasso(X, y, cv=5, groups=labels).fold_mse, want)
    assert_array_equal(sc.lasso(X, y, cv=5, groups=range(len(y))).fold_mse, sc.lasso(X, y, cv=5).fold_mse)
    dropped = sc.lasso(np.r_[X[:1], X], np.r_[np.nan, y], cv=5, groups=[None, *PATIENT])
    assert_allclose(dropped.fold_mse, want)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": PATIENT % 3}, "groups must have a different label for each of the 5 folds, but has 3"),
        ({"groups": PATIENT[1:]}, "groups must have one label"),
        ({"groups": "patient"}, "groups must have one label"),
        ({"groups": np.r_[np.nan, PATIENT[1:]]}, "groups has no label in row 0"),
        ({"groups": pd.array([None, *PATIENT[1:]])}, "groups has no label in row 0"),
        ({"cv": list(KFold(3).split(X))}, "cv has a split that trains and tests on rows of the same group"),
        ({"cv": KFold(25)}, "cv could not split 24 groups"),
        ({"cv": 24, "mc_reps": 2}, "mc_reps must be 1"),
    ],
)
def test_refusals_name_the_cause(options, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        sc.lasso(X, y, **{"cv": 5, "groups": PATIENT} | options)


def test_the_comparison_holds_out_and_tunes_on_whole_groups():
    result = sc.compare_methods(X, y, groups=PATIENT)
    assert not set(PATIENT[result.train]) & set(PATIENT[result.test])
    assert len(set(PATIENT[result.test])) == 6
    assert result.contenders[2].nonzero < 15  # folds that leaked would choose nearly least squares
    assert len(sc.compare_methods(X, y, groups=PATIENT % 4).contenders) == 5
    with pytest.raises(ValueError, match=r"^groups must have at least 4"):
        sc.compare_methods(X, y, groups=PATIENT % 3)


def test_copies_of_a_row_do_not_narrow_the_standard_errors():
    rows = sc.datasets.six_inputs()
    once = sc.compare_methods(rows.X, rows.y)
    copies = sc.compare_methods(rows.X.repeat(9, axis=0), rows.y.repeat(9), groups=np.arange(80).repeat(9))
    for one, other in zip(once.contenders, copies.contenders, strict=True):
        assert_allclose([other.test_mse, other.test_se, other.gap_se], [one.test_mse, one.test_se, one.gap_se], 1e-5)
