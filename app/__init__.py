"""Neuroplane, a neural network playground."""
