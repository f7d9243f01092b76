"""Decide whether two programs have the same solutions, and find one that only one of them has."""
