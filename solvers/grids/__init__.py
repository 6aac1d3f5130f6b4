"""What the networks with a unit for each city and position share."""
