"""Figures 11.1 to 11.4 as Panel components, for notebooks and for apps of your own. See docs/panel.md."""

from .stages import Geometry, Paths, Thresholds, share_settings

__all__ = ["Geometry", "Paths", "Thresholds", "share_settings"]
