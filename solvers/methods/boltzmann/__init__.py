"""A Boltzmann machine, cooled by simulated annealing."""
