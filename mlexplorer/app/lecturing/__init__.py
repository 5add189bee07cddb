"""Lectures and presenting."""
