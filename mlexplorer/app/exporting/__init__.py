"""Plots, timelines, numbers and handouts as files."""
