"""Figures 12.1 to 12.3, which share their frames of λ."""

import numpy as np

from ...figures.scales import STOPS
from ...framework import notation
from ...framework.operations import output
from ...framework.update import Update
from ..penalty_choice import lasso_share
from .clouds import describe_clouds, draw_clouds
from .coefficients import describe_coefficients, draw_spreads
from .experiment import NAMES, Truth, experiment, in_words, name_settings
from .trade_off import describe_errors, draw_trade_off

SECTIONS = (draw_clouds, describe_clouds, draw_trade_off, describe_errors, draw_spreads, describe_coefficients)


@output()
def samples(penalty: str, l1: float, rows: int, noise: int, rho: float, truth: Truth, seed: int) -> Update:
    result = experiment(lasso_share(penalty, l1), rows, noise, rho, truth, seed)
    update, frames = Update(), [Update() for _ in STOPS]
    for add in SECTIONS:
        add(update, frames, result, penalty)
    words = in_words(rows, noise, rho, truth) + f", α = {l1:g}" * (penalty == "enet")
    for figure in ("clouds", "trade-off", "spreads"):
        name_settings(update, figure, words)
    y_scale = np.sqrt(np.var(result.X @ result.truth) + result.noise_variance)
    notation.read_out(frames, STOPS, result.l1_ratio, rows, y_scale)
    name = NAMES[penalty]
    return update.fill(method=name, Method=name.capitalize()).add_frames("lam", list(STOPS), frames, result.index_best)
