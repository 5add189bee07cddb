"""Watch classic machine learning work, step by step, on your own data."""
