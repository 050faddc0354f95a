"""A cross-validated lasso as a careful user would write it with pandas and scikit-learn.

python benchmarks/plain_fit.py FILE     the response is the last column
"""

import sys

import pandas as pd
from sklearn.linear_model import LassoCV
from sklearn.model_selection import KFold


def standardised(path):
    frame = pd.read_csv(path)
    y = frame.pop(frame.columns[-1]).to_numpy()
    if any(kind.kind not in "if" for kind in frame.dtypes):
        frame = pd.get_dummies(frame, dtype=float)
        frame = frame.fillna(frame.mean())
    X = frame.to_numpy()
    scale = X.std(axis=0)
    return X / scale, y, scale


def fit(path):
    """The chosen λ, and the coefficients in the data's units."""
    X, y, scale = standardised(path)
    model = LassoCV(eps=1e-4, cv=KFold(10, shuffle=True, random_state=0)).fit(X, y)
    return model.alpha_, model.coef_ / scale


if __name__ == "__main__":
    print(*fit(sys.argv[1]))
