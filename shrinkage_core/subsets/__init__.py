"""Subset selection: least squares on some of the inputs, for each number of inputs."""

from .searches import MOST_INPUTS, SubsetPath, backward_stepwise, best_subset, forward_stepwise, keep_largest

__all__ = ["MOST_INPUTS", "SubsetPath", "backward_stepwise", "best_subset", "forward_stepwise", "keep_largest"]
