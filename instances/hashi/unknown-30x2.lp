% Far too many solutions to list. `pysolve count` counts them with the DP.
puzzle(hashi).
island(1..30,1..2,unknown).
