% Snakes (TopCoder's SnakesOnAPlane, by legakis).
%
% Cover the free cells of a grid with snakes. A snake is a loop, or it has both
% ends on the border. Use as few snakes with ends as possible.
%
% Input:   size(H,W)          the grid has H rows and W columns
%          barrier(R,C)       the cell in row R, column C is not free
% Output:  link(R1,C1,R2,C2)  a snake passes between two cells, upper or left cell first
%          end(R,C)           a snake ends here

%@ title  Snakes
%@ about  Cover the white cells with snakes. A snake is a loop, or has both ends on the border.
%@     Use as few as you can that are not loops.
%@ input  size(rows, columns) required once
%@ input  barrier(row, column)
%@ ask    minimum or -1
%@ answer N/2 :- N = #count { R,C : end(R,C) }.
%@ engine sat

%@ cell "."
%@ cell "#" -> barrier(R,C)

#defined barrier/2.

% A cell is free unless it holds a barrier.
free(R,C) :- size(H,W), R = 1..H, C = 1..W, not barrier(R,C).

% The border is the first and last row, and the first and last column.
border((1;H),1..W) :- size(H,W).
border(1..H,(1;W)) :- size(H,W).

% A free cell may be linked to a free cell on its right, and to one below it.
{ link(R,C,R,C+1) } :- free(R,C), free(R,C+1).
{ link(R,C,R+1,C) } :- free(R,C), free(R+1,C).

% A snake may end on the border.
{ end(R,C) } :- free(R,C), border(R,C).

% A snake enters and leaves each free cell, and an end stands for one of the two.
% Links that obey this form only loops and chains, so no rule has to trace a snake.
%@ rule   degree: cell ({R},{C}) needs two links, or one link and an end on the border
%@ broken cell ({R},{C}) needs two links, or one link and an end, and has {#} in all
:- free(R,C), not 2 { link(R,C-1,R,C); link(R,C,R,C+1);
                      link(R-1,C,R,C); link(R,C,R+1,C); end(R,C) } 2.

% Each snake that is no loop has two ends. (The 0 keeps a cost when no cell can be an end.)
#minimize { 1,R,C : end(R,C); 0 }.

#show link/4.
#show end/2.

%@ draw board(H,W) :- size(H,W).
%@ draw grid.
%@ draw fill(R,C) :- barrier(R,C).
%@ draw path(R1,C1,R2,C2) :- link(R1,C1,R2,C2).
%@ draw dot(R,C) :- end(R,C).
