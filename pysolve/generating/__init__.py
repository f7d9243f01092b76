"""Make instances, from an encoding's declarations or from a puzzle's own proposals."""
