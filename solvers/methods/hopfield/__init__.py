"""The Hopfield-Tank network."""
