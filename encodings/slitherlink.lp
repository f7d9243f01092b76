% Slitherlink.
%
% Draw one closed loop along the sides of the cells, so that each clue
% says how many sides of its cell the loop uses.
%
% Input:   size(H,W)             the board has H rows and W columns
%          clue(R,C,N)           the loop uses N sides of the cell in row R, column C
% Output:  segment(R1,C1,R2,C2)  the loop joins two corners, upper or left corner first;
%                                corner (R,C) is at the top left of cell (R,C)

%@ title Slitherlink
%@ about Draw one closed loop along the sides of the cells. A clue says how many sides of its cell the loop uses.
%@ input size(rows, columns) required once
%@ input clue(row, column, 0..4) once per cell
%@ ask   solutions 10

%@ cell "." "-" "_" "*" "·" " "
%@ cell N -> clue(R,C,N)

#defined clue/3.

% There is one more row and column of corners than of cells.
corner(1..H+1,1..W+1) :- size(H,W).

% A segment may lead to the next corner on the right, or to the one below.
{ segment(R,C,R,C+1) } :- corner(R,C), corner(R,C+1).
{ segment(R,C,R+1,C) } :- corner(R,C), corner(R+1,C).

% A cell with a clue has that many segments around it.
%@ rule   clue: cell ({R},{C}) needs {N} segment{s} around it
%@ broken cell ({R},{C}) needs {N} segment{s} around it and has {#}
:- clue(R,C,N), not N { segment(R,C,R,C+1); segment(R+1,C,R+1,C+1);
                        segment(R,C,R+1,C); segment(R,C+1,R+1,C+1) } N.

% A corner is visited if a segment touches it.
visited(R1,C1; R2,C2) :- segment(R1,C1,R2,C2).

% The loop enters and leaves each visited corner once.
%@ rule   path: the line may not end or branch at corner {R},{C}
%@ broken the line ends or branches at corner {R},{C}
:- visited(R,C), not 2 { segment(R,C-1,R,C); segment(R,C,R,C+1);
                         segment(R-1,C,R,C); segment(R,C,R+1,C) } 2.

% A corner is late if a visited one comes before it in reading order.
next(R,C,R,C+1)   :- corner(R,C), corner(R,C+1).
next(R,W+1,R+1,1) :- corner(R+1,1), corner(R,1), size(_,W).
late(R2,C2) :- next(R1,C1,R2,C2), visited(R1,C1).
late(R2,C2) :- next(R1,C1,R2,C2), late(R1,C1).

% The first visited corner is reached, and so is whatever is joined to a reached corner.
reached(R,C)   :- visited(R,C), not late(R,C).
reached(R2,C2) :- reached(R1,C1), segment(R1,C1,R2,C2).
reached(R1,C1) :- reached(R2,C2), segment(R1,C1,R2,C2).

% Every visited corner is reached, so there is no second loop.
%@ rule   connected: corner {R},{C} must be on the one loop, or unused
%@ broken the segments are not connected
:- visited(R,C), not reached(R,C).

% There is a loop.
%@ rule   loop: there must be a loop
%@ broken there is no loop
:- not visited(_,_).

#show segment/4.

%@ reveal clue(R,C,N) :- corner(R,C), corner(R+1,C+1),
%@     N = { segment(R,C,R,C+1); segment(R+1,C,R+1,C+1); segment(R,C,R+1,C); segment(R,C+1,R+1,C+1) }.

%@ step segment(R1,C1,R2,C2): the loop runs from corner {R1},{C1} to corner {R2},{C2}
%@ step not segment(R1,C1,R2,C2): no line runs from corner {R1},{C1} to corner {R2},{C2}
%@ undirected segment

%@ draw board(H,W) :- size(H,W).
%@ draw corners.
%@ draw label(R,C,N) :- clue(R,C,N).
%@ draw wall(R1,C1,R2,C2) :- segment(R1,C1,R2,C2).
