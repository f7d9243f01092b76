% Akari (Light Up).
%
% Put bulbs on white cells so that every white cell is lit. A bulb shines along its row and column
% up to a wall, and never on another bulb. A clue says how many bulbs touch its wall.
%
% Input:   size(H,W)    the board has H rows and W columns
%          wall(R,C)    the cell in row R, column C is a wall
%          clue(R,C,N)  it is a wall that N bulbs touch
% Output:  bulb(R,C)    a bulb stands here

%@ title Akari
%@ about Light every white cell. A bulb shines along its row and column up to a wall, and never on another bulb.
%@     A clue says how many bulbs touch its wall.
%@ input size(rows, columns) required once
%@ input wall(row, column)
%@ input clue(row, column, 0..4) once per cell
%@ ask   solutions 2

%@ cell "." "-"
%@ cell "#" "x" "X" -> wall(R,C)
%@ cell N -> wall(R,C), clue(R,C,N)

#defined wall/2.
#defined clue/3.

% A cell is white unless it is a wall.
white(R,C) :- size(H,W), R = 1..H, C = 1..W, not wall(R,C), not clue(R,C,_).

% White cells in a line make a run, which is named by its first cell.
across(R,C,C)   :- white(R,C), not white(R,C-1).
across(R,C+1,X) :- across(R,C,X), white(R,C+1).
down(R,C,R)     :- white(R,C), not white(R-1,C).
down(R+1,C,Y)   :- down(R,C,Y), white(R+1,C).

% A bulb may stand on any white cell.
{ bulb(R,C) } :- white(R,C).

% Each white cell has a bulb in one of its two runs.
%@ rule   lit: cell ({R},{C}) must be lit
%@ broken cell ({R},{C}) is dark
:- across(R,C,X), down(R,C,Y), not bulb(R,C2) : across(R,C2,X); not bulb(R2,C) : down(R2,C,Y).

% No run has two bulbs.
%@ rule   glare: the cells from ({R},{X}) to the right have room for one bulb
%@ broken bulbs shine on each other in row {R}
:- across(R,X,X), 2 { bulb(R,C) : across(R,C,X) }.

%@ rule   glare: the cells from ({Y},{C}) downwards have room for one bulb
%@ broken bulbs shine on each other in column {C}
:- down(Y,C,Y), 2 { bulb(R,C) : down(R,C,Y) }.

% A wall with a clue touches that many bulbs.
%@ rule   clue: wall ({R},{C}) needs {N} bulb{s}
%@ broken wall ({R},{C}) needs {N} bulb{s} and has {#}
:- clue(R,C,N), not N { bulb(R-1,C); bulb(R+1,C); bulb(R,C-1); bulb(R,C+1) } N.

#show bulb/2.

%@ scatter wall
%@ reveal clue(R,C,N) :- wall(R,C), N = { bulb(R-1,C); bulb(R+1,C); bulb(R,C-1); bulb(R,C+1) }.

%@ step bulb(R,C): put a bulb at ({R},{C})
%@ step not bulb(R,C): cell ({R},{C}) stays empty

%@ draw board(H,W) :- size(H,W).
%@ draw grid.
%@ draw fill(R,C) :- wall(R,C).
%@ draw fill(R,C) :- clue(R,C,_).
%@ draw label(R,C,N) :- clue(R,C,N).
%@ draw dot(R,C) :- bulb(R,C).
