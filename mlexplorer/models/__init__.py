"""The algorithms being taught: arrays in, arrays out. No Qt, no files."""
