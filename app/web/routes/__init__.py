"""Each module here gives a `router`, and perhaps an async context manager `lifespan(app)`."""
