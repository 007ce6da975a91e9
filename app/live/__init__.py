"""Live runs: the worker processes that own them, and the connections that watch them."""
