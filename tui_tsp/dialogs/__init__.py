"""Dialogs. Each is imported when first opened, which keeps start-up short."""
