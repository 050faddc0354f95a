"""Bokeh figures with named, empty sources. A figure knows how to draw, and nothing of how its numbers are found."""
