"""The Shrinkage Lab app: state, figures, pages, server and command line."""
