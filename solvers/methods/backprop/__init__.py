"""A network that learns by backpropagation which edges belong in short tours."""
