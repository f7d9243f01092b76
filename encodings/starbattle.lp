% Star Battle.
%
% Put K stars in each row, column and region. No two stars touch, not even at a corner.
%
% Input:   size(H,W)      the board has H rows and W columns
%          region(R,C,G)  the cell in row R, column C belongs to region G
%          stars(K)       optional: K stars, in place of one
% Output:  star(R,C)      a star stands here

%@ title Star Battle
%@ about Put the same number of stars in each row, column and region. No two stars touch, not even at a corner.
%@ input size(rows, columns) required once
%@ input region(row, column, any) required once per cell
%@ input stars(1..9) once
%@ ask   solutions 2

%@ header H W K -> size(H,W), stars(K)
%@ cell WORD -> region(R,C,WORD)

#defined stars/1.

% There is one star in each, unless the instance says otherwise.
wanted(K) :- stars(K).
wanted(1) :- not stars(_).

% A star may stand on any cell.
{ star(R,C) } :- region(R,C,_).

% Each row has its stars.
%@ rule   row: row {R} needs {K} star{s}
%@ broken row {R} needs {K} star{s} and has {#}
:- wanted(K), size(H,_), R = 1..H, not K { star(R,C) } K.

% So has each column.
%@ rule   column: column {C} needs {K} star{s}
%@ broken column {C} needs {K} star{s} and has {#}
:- wanted(K), size(_,W), C = 1..W, not K { star(R,C) } K.

% So has each region.
%@ rule   region: region {G} needs {K} star{s}
%@ broken region {G} needs {K} star{s} and has {#}
:- wanted(K), region(_,_,G), not K { star(R,C) : region(R,C,G) } K.

% Stars that touch would share a square of four cells.
%@ rule   touch: the 2x2 square from ({R},{C}) has room for one star
%@ broken stars touch in the 2x2 square from ({R},{C})
:- region(R,C,_), 2 { star(R..R+1,C..C+1) }.

#show star/2.

%@ step star(R,C): put a star at ({R},{C})
%@ step not star(R,C): cross out ({R},{C})

%@ draw board(H,W) :- size(H,W).
%@ draw grid.
%@ draw region(R,C,G) :- region(R,C,G).
%@ draw label(R,C,"★") :- star(R,C).
%@ draw margin(top,1..K,"★") :- stars(K), K > 1.
