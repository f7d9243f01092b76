% The chessboard has 12988816 tilings.
puzzle(dominoes).
size(8,8).
