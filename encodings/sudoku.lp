% Sudoku.
%
% Fill a 9 x 9 grid so that each row, column and 3 x 3 box has each digit once.
%
% Input:   given(R,C,D)  row R, column C holds the digit D
% Output:  digit(R,C,D)  the same, for every cell

%@ title Sudoku
%@ input given(1..9, 1..9, 1..9) once per cell
%@ ask   solutions 2

#defined given/3.

% Rows, columns, boxes and digits all count from 1 to 9.
number(1..9).

% Boxes are numbered in reading order.
box(R,C,(R-1)/3*3 + (C-1)/3 + 1) :- number(R), number(C).

% Each cell has one digit.
%@ rule   cell: cell ({R},{C}) needs exactly one digit
%@ broken cell ({R},{C}) needs exactly one digit and has {#}
1 { digit(R,C,D) : number(D) } 1 :- number(R), number(C).

% A given digit stays.
%@ rule   given: cell ({R},{C}) is given as {D}
%@ broken cell ({R},{C}) must keep its given {D}
:- given(R,C,D), not digit(R,C,D).

% Each row has each digit once.
%@ rule   row: row {R} needs exactly one {D}
%@ broken row {R} needs exactly one {D} and has {#}
:- number(R), number(D), not 1 { digit(R,C,D) } 1.

% So has each column.
%@ rule   column: column {C} needs exactly one {D}
%@ broken column {C} needs exactly one {D} and has {#}
:- number(C), number(D), not 1 { digit(R,C,D) } 1.

% So has each box.
%@ rule   box: box {B} needs exactly one {D}
%@ broken box {B} needs exactly one {D} and has {#}
:- number(B), number(D), not 1 { digit(R,C,D) : box(R,C,B) } 1.

#show digit/3.

%@ draw grid.
%@ draw label(R,C,D) :- given(R,C,D).
%@ draw label(R,C,D) :- digit(R,C,D).
%@ draw wall(I,1,I,10; 1,I,10,I) :- I = 1 + 3 * (0..3).
