"""Linear relaxations of a formula. Floating point only suggests; every bound is proved in integers."""
