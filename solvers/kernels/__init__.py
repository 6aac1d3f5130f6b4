"""Compiled building blocks that the methods share."""
