"""Bokeh figures with named, empty sources. The modules one folder up fill them, and need no Bokeh."""
