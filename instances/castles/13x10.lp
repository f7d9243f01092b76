% F(13,10) = 3729050610636
puzzle(castles).
width(13).
height(10).
