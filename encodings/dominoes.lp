% Dominoes: count the ways to tile a board that may have holes.
%
% Input:   size(H,W)            the board has H rows and W columns
%          hole(R,C)            the cell in row R, column C is cut out
% Output:  domino(R1,C1,R2,C2)  a domino covers two cells, upper or left cell first

%@ title  Dominoes
%@ about  Cover the white cells with dominoes, each on two cells side by side.
%@ input  size(rows, columns) required once
%@ input  hole(row, column)
%@ ask    count
%@ engine sat

%@ cell "."
%@ cell "#" -> hole(R,C)

#defined hole/2.

% A cell is on the board unless it is cut out.
cell(R,C) :- size(H,W), R = 1..H, C = 1..W, not hole(R,C).

% A domino may lie across or down.
{ domino(R,C,R,C+1) } :- cell(R,C), cell(R,C+1).
{ domino(R,C,R+1,C) } :- cell(R,C), cell(R+1,C).

% Each cell lies under one domino.
%@ rule   cover: cell ({R},{C}) needs exactly one domino
%@ broken cell ({R},{C}) needs exactly one domino and has {#}
:- cell(R,C), not 1 { domino(R,C-1,R,C); domino(R,C,R,C+1);
                      domino(R-1,C,R,C); domino(R,C,R+1,C) } 1.

#show domino/4.

%@ step domino(R1,C1,R2,C2): a domino covers ({R1},{C1}) and ({R2},{C2})
%@ undirected domino

%@ draw board(H,W) :- size(H,W).
%@ draw grid.
%@ draw fill(R,C) :- hole(R,C).
%@ draw block(R1,C1,(R1,C1); R2,C2,(R1,C1)) :- domino(R1,C1,R2,C2).
