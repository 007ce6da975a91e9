"""Rooms: one teacher and a class, on one machine or across replicas."""
