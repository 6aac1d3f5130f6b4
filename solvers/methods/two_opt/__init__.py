"""Nearest neighbour, then 2-opt: the textbook baseline."""
