"""The commands and the dashboard."""
