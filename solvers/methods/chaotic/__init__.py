"""Chen and Aihara's chaotic simulated annealing."""
