"""The child process that runs the solvers, and the dashboard's handle on it."""
