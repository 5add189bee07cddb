"""Speed and memory against their targets: python -m tests.benchmarks --help."""
