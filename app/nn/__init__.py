"""The network and how it learns, in plain NumPy."""
