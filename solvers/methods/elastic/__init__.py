"""Durbin and Willshaw's elastic net."""
