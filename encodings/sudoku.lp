% Sudoku.
%
% Fill a grid so that each row, column and box has each digit once.
%
% Input:   given(R,C,D)  row R, column C holds the digit D
%          size(N,N)     optional: the grid has 4, 6 or 16 rows and columns, in place of 9
% Output:  digit(R,C,D)  the same, for every cell

%@ title Sudoku
%@ about Fill the grid so that each row, column and box has each digit once.
%@ input given(row, column, 1..rows) once per cell
%@ input size(rows, columns) once
%@ sizes 9x9 4x4 6x6 16x16
%@ ask   solutions 2

%@ cell "." "0" "-" "_" "*" "·"
%@ cell N -> given(R,C,N)

#defined given/3.
#defined size/2.

% Rows, columns, boxes and digits all count from 1 to the side.
side(N) :- size(N,N).
side(9) :- not size(_,_).
number(1..N) :- side(N).

% A box has H rows and W columns. Boxes are numbered in reading order.
shape(2,2; 2,3; 3,3; 4,4).
box(R,C,(R-1)/H*H + (C-1)/W + 1) :- number(R), number(C), shape(H,W), side(H*W).

% Each cell has a digit.
%@ rule   cell: cell ({R},{C}) needs a digit
%@ broken cell ({R},{C}) needs exactly one digit and has {#}
1 { digit(R,C,D) : number(D) } :- number(R), number(C).

% It has no second one.
%@ rule   cell: cell ({R},{C}) has room for one digit
%@ broken cell ({R},{C}) needs exactly one digit and has {#}
%@ implicit
:- number(R), number(C), 2 { digit(R,C,D) }.

% A given digit stays.
%@ rule   given: cell ({R},{C}) is given as {D}
%@ broken cell ({R},{C}) must keep its given {D}
:- given(R,C,D), not digit(R,C,D).

% Each row has each digit once.
%@ rule   row: row {R} needs exactly one {D}
%@ broken row {R} needs exactly one {D} and has {#}
%@ met    row {R} has its {D}
:- number(R), number(D), not 1 { digit(R,C,D) } 1.

% So has each column.
%@ rule   column: column {C} needs exactly one {D}
%@ broken column {C} needs exactly one {D} and has {#}
%@ met    column {C} has its {D}
:- number(C), number(D), not 1 { digit(R,C,D) } 1.

% So has each box.
%@ rule   box: box {B} needs exactly one {D}
%@ broken box {B} needs exactly one {D} and has {#}
%@ met    box {B} has its {D}
:- number(B), number(D), not 1 { digit(R,C,D) : box(R,C,B) } 1.

#show digit/3.

%@ reveal given(R,C,D) :- digit(R,C,D).
%@ step digit(R,C,D): write {D} in cell ({R},{C})

%@ draw grid.
%@ draw label(R,C,D) :- given(R,C,D).
%@ draw label(R,C,D) :- digit(R,C,D).
%@ draw wall(1+H*I,1,1+H*I,H*W+1) :- shape(H,W), size(H*W,_), I = 0..W.
%@ draw wall(1,1+W*I,H*W+1,1+W*I) :- shape(H,W), size(H*W,_), I = 0..H.
%@ draw wall(I,1,I,10; 1,I,10,I) :- not size(_,_), I = 1 + 3 * (0..3).
