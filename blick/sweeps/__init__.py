"""Experiments over a grid of settings. Start at `running.py`."""

from blick.sweeps.running import Sweep, sweep

__all__ = ["Sweep", "sweep"]
