% A wall all round allows only loops, and a loop has as many black cells as white.
% The two barriers inside are of one colour, so there is no cover. Answer: -1.
puzzle(snakes).
size(12,12).
barrier((1;12),1..12). barrier(2..11,(1;12)).
barrier(4,4). barrier(8,8).
