"""The mathematics of Shrinkage Lab: arrays in, frozen dataclasses out."""
