"""Datasets, their readers, samples and generators. No Qt."""
