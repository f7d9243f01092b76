% One of the three terms of Project Euler 502.
puzzle(castles).
width(1000000000000).
height(100).
modulus(1000000007).
