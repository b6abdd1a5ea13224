"""Runs, experiments and the simulation thread."""
