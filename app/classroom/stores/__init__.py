"""Where rooms are kept: one interface, with SQLite or Redis behind it."""
