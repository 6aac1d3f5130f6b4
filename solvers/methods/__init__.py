"""One folder a method: `description` is plain data, `solver` does the work."""
