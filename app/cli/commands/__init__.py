"""Each module here is a command of that name, with a function `command`. Heavy imports go inside it."""
