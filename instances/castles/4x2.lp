% F(4,2) = 10
puzzle(castles).
width(4).
height(2).
