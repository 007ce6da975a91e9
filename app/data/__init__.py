"""Data to learn from: presets, tables and scaling."""
