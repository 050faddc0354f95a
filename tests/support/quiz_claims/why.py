import numpy as np

from shrinkage_app.chapters.why.experiment import experiment
from shrinkage_app.figures.scales import STOPS

from .registry import claim


@claim("/why?rho=0.9#clouds", "/why?lam=0.1#clouds")
def average_distances_from_the_truth(settings):
    result = experiment(0, settings.rows, settings.noise, settings.rho, settings.truth, settings.seed)
    clouds = result.least_squares, result.estimates[:, list(STOPS).index(settings.lam or 0)]
    return [np.linalg.norm(cloud[:2].T - result.truth[:2], axis=1).mean() for cloud in clouds]
