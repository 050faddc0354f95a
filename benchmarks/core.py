"""Time shrinkage_core beside scikit-learn and R's glmnet and leaps, and print Markdown tables.

Usage: python benchmarks/core.py [paths] [simulation] [subsets] [growth] [large]
With no argument it runs all but `large`. R is left out if Rscript is not installed.
"""

import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import ElasticNetCV, LassoCV, LassoLarsCV
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_limits

import shrinkage_core as sc
from shrinkage_core.arrays import Array
from shrinkage_core.solvers.problems import violation

FOLDS = 10
PENALTIES = {"Lasso": 1.0, "Elastic net (α = 0.5)": 0.5, "Ridge": 0.0}


def best_time(run: Callable[[], Any], budget: float = 0.7) -> tuple[float, Any]:
    """The best of up to 20 runs, or of as many as fit in the budget, and the result."""
    times: list[float] = []
    while len(times) < 20 and (sum(times) < budget or (len(times) < 2 and sum(times) < 2)):
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return min(times), result


def peer_time(run: Callable[[], Any]) -> tuple[float, Any]:
    """scikit-learn gets the better of one BLAS thread and its default."""
    with threadpool_limits(1):
        single = best_time(run, 0.3)
    return single if single[0] > 2 else min(single, best_time(run, 0.3), key=lambda timed: timed[0])


def in_r(job: list[str], repeats: int, **arrays: ArrayLike) -> Array | None:
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        for name, array in arrays.items():
            np.asarray(array, dtype=float).tofile(Path(folder, name))
        script = Path(__file__).with_name("core_peers.R")
        command = ["Rscript", str(script), folder, str(np.size(arrays["y"])), str(repeats), *job]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return np.fromfile(Path(folder, "answer"))


def standardised(X: Array, y: Array) -> tuple[Array, Array]:
    """With y at unit variance too, glmnet's objective is ours."""
    return (X - X.mean(axis=0)) / X.std(axis=0), (y - y.mean()) / y.std()


def synthetic(rows: int, inputs: int, matter: int = 10) -> tuple[Array, Array]:
    """Inputs that all have correlation 0.2, some of which matter."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows, inputs)) + 0.5 * rng.standard_normal((rows, 1))
    return standardised(X, X[:, :matter] @ rng.standard_normal(matter) + 2 * rng.standard_normal(rows))


def chained(rows: int, inputs: int, rho: float) -> tuple[Array, Array]:
    """Each input has correlation `rho` with the next. Twenty matter, and explain three quarters of the variance."""
    rng = np.random.default_rng(0)
    X = sc.datasets.chain_inputs(rng, rows, inputs, rho)
    signal = X[:, rng.choice(inputs, 20, replace=False)] @ rng.standard_normal(20)
    return standardised(X, signal + signal.std() / 3**0.5 * rng.standard_normal(rows))


def data_sets() -> Iterator[tuple[str, Array, Array]]:
    small, diabetes, wide = sc.datasets.tibshirani(), sc.datasets.diabetes(), sc.datasets.thousand_inputs()
    X, y = standardised(diabetes.X, diabetes.y)
    products = [X[:, i] * X[:, j] for i, j in combinations_with_replacement(range(10), 2) if (i, j) != (1, 1)]
    yield "Tibshirani", *standardised(small.X, small.y)
    yield "diabetes", X, y
    yield "with products", *standardised(np.column_stack([X, *products]), y)
    yield "", *synthetic(100_000, 50)
    yield "the lesson's", *standardised(wide.X, wide.y)
    yield "chain 0.8", *chained(120, 1500, 0.8)
    yield "", *synthetic(400, 4000)


def large_data_sets() -> Iterator[tuple[str, Array, Array]]:
    yield "", *synthetic(1_000_000, 10)
    yield "", *synthetic(5000, 500)
    yield "chain 0.95", *chained(700, 2500, 0.95)
    yield "chain 0.4", *chained(1200, 4000, 0.4)
    yield "", *synthetic(2000, 5000)


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.{1 if seconds < 0.01 else 0}f} ms"


def shape(X: Array) -> str:
    return f"{X.shape[0]:,} × {X.shape[1]:,}"


def path_cell(X: Array, y: Array, l1_ratio: float, misses: dict[str, list[float]]) -> str:
    """Everyone gets the same 100 values of λ and the same folds. Each chosen fit's accuracy is added to `misses`."""
    top = np.abs(y @ X).max() / len(y)
    depth = 1e-3 if len(X) > X.shape[1] else 1e-2
    grid = top / l1_ratio * np.geomspace(1, depth, 100) if l1_ratio else np.geomspace(100, depth, 100)
    fold = np.random.default_rng(0).permutation(len(y)) % FOLDS
    pairs = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(FOLDS)]
    times = {}

    def record(name: str, seconds: float, coef: Array, lam: float) -> None:
        times[name] = seconds
        miss = violation(coef, (y - X @ coef) @ X / len(y), lam * l1_ratio, lam * (1 - l1_ratio)).max()
        misses.setdefault(name, []).append(max(miss / top, 1e-16))

    models = [ElasticNetCV(l1_ratio=l1_ratio, alphas=grid, cv=pairs)] * (l1_ratio > 0)
    for model in models + [LassoLarsCV(cv=pairs)] * (l1_ratio == 1 and X.shape[1] <= 2000):
        seconds, _ = peer_time(partial(model.fit, X, y))
        record(type(model).__name__, seconds, model.coef_, model.alpha_)
    answer = in_r([str(l1_ratio)], 5 if X.size < 1e6 else 2, X=X, y=y, lambdas=grid, folds=fold + 1.0)
    if answer is not None:
        record("glmnet", answer[0], answer[2:], grid[int(answer[1])])
    peer = min(times, key=times.__getitem__, default=None)
    seconds, fit = best_time(lambda: sc.elastic_net(X, y, l1_ratio=l1_ratio, lambdas=grid, cv=pairs))
    record("Ours", seconds, fit.coef[:, fit.index_min_mse], fit.lambda_min_mse)
    return f"{ms(seconds)}, **{times[peer] / seconds:.1f}×** {peer}" if peer else ms(seconds)


def paths(sets: Callable[[], Iterator[tuple[str, Array, Array]]] = data_sets) -> None:
    misses: dict[str, list[float]] = {}
    rows = (
        [f"{shape(X)} {name}".strip(), *(path_cell(X, y, share, misses) for share in PENALTIES.values())]
        for name, X, y in sets()
    )
    table("Our time, and the fastest peer's over ours", ["Data", *PENALTIES], rows)
    print("\nMisses:", "; ".join(f"{name} {min(own):.0e} to {max(own):.0e}" for name, own in misses.items()))


def large() -> None:
    paths(large_data_sets)


def simulation() -> None:
    ours, result = best_time(sc.simulate)
    samples = list(zip(result.X, result.y, strict=True))
    loop, _ = peer_time(lambda: [LassoCV(cv=KFold(5)).fit(X, y) for X, y in samples])
    row = ["100 samples, 5 folds", ms(ours), ms(loop), f"{loop / ours:.0f}×"]
    table("Simulation", ["Job", "Ours", "A loop over LassoCV", "Loop / ours"], [row])


def subsets() -> None:
    def row(title: str, matter: int) -> list[str]:
        rng = np.random.default_rng(0)
        X = rng.standard_normal((200, 30))
        y = X[:, :matter].sum(axis=1) + rng.standard_normal(200)
        ours, found = best_time(lambda: sc.best_subset(X, y))
        if (answer := in_r(["leaps"], 1 if matter == 30 else 3, X=X, y=y)) is None:
            return [title, ms(ours), "no R", ""]
        np.testing.assert_allclose(found.rss, answer[2:], rtol=1e-8)
        return [title, ms(ours), ms(answer[0]), f"{answer[0] / ours:.1f}×"]

    cases = {"Pure noise": 0, "10 equal effects": 10, "30 equal effects": 30}
    table(
        "Best subset of 30 inputs, 200 rows",
        ["Signal", "Ours", "leaps", "leaps / ours"],
        map(row, cases, cases.values()),
    )


def growth() -> None:
    def cost(rows: int, inputs: int) -> tuple[float, int]:
        run = partial(sc.lasso, *synthetic(rows, inputs), cv=FOLDS)
        seconds, _ = best_time(run, 1.5)
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return seconds, peak

    def row(rows: int, inputs: int) -> list[str]:
        (time_1, peak_1), (time_10, peak_10) = cost(rows, inputs), cost(10 * rows, inputs)
        return [
            f"{rows:,} to {10 * rows:,} rows × {inputs}",
            f"{ms(time_1)} to {ms(time_10)}: {time_10 / time_1:.1f}×",
            f"{peak_1 / 1e6:.0f} MB to {peak_10 / 1e6:.0f} MB: {peak_10 / peak_1:.1f}×",
        ]

    table(
        "Ten times the rows",
        ["Lasso, 10 folds", "Time", "Peak memory"],
        [row(10_000, 50), row(100_000, 10), row(300_000, 10)],
    )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")  # its misses are measured instead
    parts = {part.__name__: part for part in (paths, simulation, subsets, growth, large)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"Unknown part: {', '.join(unknown)}\n\n{__doc__}")
    for name in sys.argv[1:] or list(parts)[:-1]:
        parts[name]()
