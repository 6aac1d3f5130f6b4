"""Kohonen's self-organising map, closed into a ring."""
