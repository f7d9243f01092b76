% Castles up to 7 high: 20128115.
puzzle(castles).
width(9).
height(7).
height_at_most.
