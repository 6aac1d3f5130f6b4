"""The genetic algorithm: tours that breed, mutate and compete."""
