"""The theme, controls, formulas and plot parts that views are composed of."""
