"""Makes the files in cities/data from their public sources. See docs/cities.md."""
