"""Widgets: each is given data, and draws it."""
