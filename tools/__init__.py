"""Makes what is shipped ready-made: the lectures and the pictures."""
