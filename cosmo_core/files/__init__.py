"""What COSMO reads and writes: formant tables, saved runs, journals and summaries."""
