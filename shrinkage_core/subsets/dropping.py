"""Least squares as inputs are dropped: backward stepwise, and the branch and bound that finds best subsets.

A fit is held as a matrix W with WWᵀ = (XᵀX)⁻¹, one row for each input, and its coefficients β. Dropping input j
raises the RSS by βⱼ²/‖Wⱼ‖², and leaves the other rows with their part along Wⱼ removed.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask
from ..progress import Progress
from ..table import qr_triangle

_RIDGE = 1e-9  # its square joins the diagonal of XᵀX: collinear inputs then have an inverse, and are free to drop
_TIE = 1 - 1e-9  # a branch that can at most tie with the best is not searched
_NODES_AT_ONCE = 512
_TANGENT_POINTS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])


def _full_fit(factor: Array) -> Array:
    """W, with β as an extra last column."""
    inputs = factor.shape[1] - 1
    triangle = qr_triangle(np.concatenate([factor, _RIDGE * np.eye(inputs, inputs + 1)]))[:inputs]
    root = np.linalg.inv(triangle[:, :-1])
    return np.column_stack([root, root @ triangle[:, -1]])


def _drop_costs(fit: Array) -> Array:
    return fit[..., -1] ** 2 / np.vecdot(fit[..., :-1], fit[..., :-1])


def _drop(others: Array, row: Array) -> Array:
    """The other inputs' rows, once the input with this row is dropped."""
    along = others[..., :-1] @ row[..., :-1, None] / np.vecdot(row[..., :-1], row[..., :-1])[..., None, None]
    return others - along * row[..., None, :]


def backward_order(factor: Array, report: Progress) -> Indices:
    """The inputs from the last to be dropped to the first, when each step drops the one that is missed least."""
    fit, order = _full_fit(factor), np.arange(factor.shape[1] - 1)
    for last in range(len(order) - 1, 0, -1):
        report(1 - (last / len(order)) ** 2)
        swap = [last - int(_drop_costs(fit)[::-1].argmin()), last]
        fit[swap], order[swap] = fit[swap[::-1]], order[swap[::-1]]
        fit = _drop(fit[:last], fit[last])
    return order


@dataclass(frozen=True, eq=False)
class _Nodes:
    """Branches of the search. Each stands for a set of inputs, and all that remains after dropping undecided ones."""

    members: Mask  # nodes × inputs
    rss: Array  # above the full model's
    undecided: Indices  # nodes × m
    fit: Array  # nodes × m × (inputs + 1): only the undecided inputs' rows are needed

    def select(self, chosen: Mask | slice) -> "_Nodes":
        return _Nodes(self.members[chosen], self.rss[chosen], self.undecided[chosen], self.fit[chosen])


def best_subsets(factor: Array, largest: int, report: Progress) -> Mask:
    """The subset with the least RSS of each size from 0 to `largest`, as a mask of sizes × inputs."""
    inputs = factor.shape[1] - 1
    best, best_rss = np.zeros((inputs + 1, inputs), dtype=bool), np.full(inputs + 1, np.inf)
    best_rss[0] = best_rss[largest + 1 :] = -np.inf  # nothing to search for at these sizes
    best[inputs] = True
    root = _Nodes(best[-1:].copy(), np.zeros(1), np.arange(inputs)[None], _full_fit(factor)[None])
    _record_backward(root, best, best_rss)

    stack, done = [(root, 1.0)], 0.0
    while stack:
        report(done)
        nodes, share = stack.pop()
        costs = _drop_costs(nodes.fit)
        _record(nodes, costs, best, best_rss)
        # A node is worth opening if dropping some k ≥ 2 of its undecided inputs might beat the best of that size.
        sizes = nodes.members.sum(axis=1, keepdims=True) - np.arange(2, costs.shape[1] + 1)
        budget = best_rss[sizes] * _TIE - nodes.rss[:, None] - 1e-15
        open_sizes = np.sort(costs, axis=1)[:, 1:] < budget  # k inputs cost at least as much as the dearest alone
        hopeful = np.logical_or.reduce(open_sizes, axis=1)
        if hopeful.any():
            floor = _joint_floor(nodes.fit[hopeful])[:, 1:]
            hopeful[hopeful.copy()] = (open_sizes[hopeful] & (floor < budget[hopeful])).any(axis=1)
        if not hopeful.any():
            done += share
            continue
        children = _branch(nodes.select(hopeful), costs[hopeful])
        starts = range(0, len(children.rss), _NODES_AT_ONCE)
        stack += [(children.select(slice(at, at + _NODES_AT_ONCE)), share / len(starts)) for at in reversed(starts)]
    return best[: largest + 1]


def _joint_floor(fit: Array) -> Array:
    """For each node and k = 1, 2, …, a floor under the cost of dropping any k inputs, from how little they overlap.

    Scale the rows of W to length 1, so that C = WWᵀ holds correlations. Moving the coefficients by x costs xᵀC⁻¹x,
    and dropping an input fixes its x at β. Write that cost as xᵀx/μ, with μ above C's eigenvalues, plus a convex rest.
    The rest lies above its tangent at any point θβ, and with the tangent in its place each input is a sum of its own.
    """
    fit = fit / np.sqrt(np.vecdot(fit[..., :-1], fit[..., :-1]))[..., None]
    rows, beta = np.ascontiguousarray(fit[..., :-1]), fit[..., -1]
    power = overlap = rows @ rows.mT + 1e-11 * np.eye(fit.shape[1])  # the extra only lowers the floor
    for _ in range(3):
        power = power @ power
    mu = np.minimum((power**2).sum(axis=(1, 2)) ** 0.5, np.abs(power).sum(axis=2).max(axis=1))[:, None] ** (1 / 8)
    slope = np.linalg.solve(overlap, beta[..., None])[..., 0] - beta / mu
    theta = _TANGENT_POINTS[:, None, None]
    all_kept = -(theta**2) * np.vecdot(slope, beta + mu * slope)[:, None]
    extra_if_dropped = (beta + theta * mu * slope) ** 2 / mu
    return (all_kept - 1e-13 * np.abs(all_kept) + np.sort(extra_if_dropped).cumsum(axis=-1)).max(axis=0)


def _record(nodes: _Nodes, costs: Array, best: Mask, best_rss: Array) -> None:
    """Try each node without its cheapest undecided input, and keep any that beats the best of its size."""
    rss, sizes = nodes.rss + costs.min(axis=1), nodes.members.sum(axis=1) - 1
    for node in np.flatnonzero(rss < best_rss[sizes]):
        if rss[node] < best_rss[size := sizes[node]]:
            best[size], best_rss[size] = nodes.members[node], rss[node]
            best[size, nodes.undecided[node, costs[node].argmin()]] = False


def _record_backward(node: _Nodes, best: Mask, best_rss: Array) -> None:
    """Backward stepwise gives a good subset of every size, against which to prune from the start."""
    while node.undecided.size:
        costs = _drop_costs(node.fit)
        _record(node, costs, best, best_rss)
        node = _branch(node, costs, costs.argmin(axis=1)).select(slice(1, 2))


def _branch(nodes: _Nodes, costs: Array, chosen: Indices | None = None) -> _Nodes:
    """Each node with one input kept for good, then each with it dropped. The dearest input prunes soonest."""
    each, chosen = np.arange(len(costs)), costs.argmax(axis=1) if chosen is None else chosen
    rest = np.arange(costs.shape[1]) != chosen[:, None]
    undecided = nodes.undecided[rest].reshape(len(costs), -1)
    others = nodes.fit[rest].reshape(*undecided.shape, nodes.fit.shape[2])
    without = nodes.members.copy()
    without[each, nodes.undecided[each, chosen]] = False
    return _Nodes(
        np.concatenate([nodes.members, without]),
        np.concatenate([nodes.rss, nodes.rss + costs[each, chosen]]),
        np.concatenate([undecided, undecided]),
        np.concatenate([others, _drop(others, nodes.fit[each, chosen])]),
    )
