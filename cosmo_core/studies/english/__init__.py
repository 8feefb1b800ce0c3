"""The words of the studies. The studies themselves give numbers under `ids`."""
