"""The commands of `shrinkage-lab`, a module for each."""
