"""The three full screens, and what they have in common."""
