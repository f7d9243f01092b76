% One of the three terms of Project Euler 502.
puzzle(castles).
width(100).
height(1000000000000).
modulus(1000000007).
