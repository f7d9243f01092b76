% NAME: say in a sentence or two what the puzzle is. This one places rooks.
%
% Input:   size(H,W)     the board has H rows and W columns
%          blocked(R,C)  no rook may stand in row R, column C
% Output:  rook(R,C)     a rook stands here

%@ title NAME
%@ input size(rows, columns) required once
%@ input blocked(row, column)
%@ ask   solutions 3

% A board can also be typed as a grid.
%@ cell "."
%@ cell "#" -> blocked(R,C)

#defined blocked/2.

row(1..H)    :- size(H,_).
column(1..W) :- size(_,W).

% A rook may stand on any cell that is not blocked.
{ rook(R,C) } :- row(R), column(C), not blocked(R,C).

% Each row has one rook.
%@ rule   row: row {R} needs exactly one rook
%@ broken row {R} needs exactly one rook and has {#}
:- row(R), not 1 { rook(R,C) } 1.

% No column has two.
%@ rule column: column {C} may have at most one rook
:- column(C), 2 { rook(R,C) }.

#show rook/2.

%@ step rook(R,C): put a rook at ({R},{C})

%@ draw board(H,W) :- size(H,W).
%@ draw grid.
%@ draw fill(R,C) :- blocked(R,C).
%@ draw label(R,C,"R") :- rook(R,C).
