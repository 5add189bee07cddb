"""Files as people really save them become datasets: one reader for each kind."""
