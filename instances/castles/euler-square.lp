% One of the three terms of Project Euler 502.
puzzle(castles).
width(10000).
height(10000).
modulus(1000000007).
