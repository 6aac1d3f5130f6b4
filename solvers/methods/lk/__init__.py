"""Chained Lin-Kernighan: the workhorse, for every problem and every shape of route."""
