"""The body: a vocal tract, its resonances, and the sound that it makes."""
