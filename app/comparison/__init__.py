"""Many networks at once: seeds, settings side by side, and the search for the smallest shape."""
