% Kakuro.
%
% Write a digit from 1 to 9 in each white cell. The digits of a run differ, and add up to its clue.
%
% Input:   size(H,W)      the board has H rows and W columns
%          white(R,C)     the cell in row R, column C is to be filled
%          across(R,C,S)  the run to the right of this cell adds up to S
%          down(R,C,S)    the run below this cell adds up to S
% Output:  digit(R,C,D)   the white cell holds the digit D

%@ title Kakuro
%@ about Write a digit from 1 to 9 in each white cell. The digits of a run all differ, and add up to its clue.
%@ input size(rows, columns) required once
%@ input white(row, column)
%@ input across(row, column, 1..45) once per cell
%@ input down(row, column, 1..45) once per cell
%@ ask   solutions 2

%@ cell "-" "#"
%@ cell "0" "." -> white(R,C)
%@ cell A "," B -> down(R,C,A), across(R,C,B)
%@ cell A ","   -> down(R,C,A)
%@ cell "," B   -> across(R,C,B)

#defined white/2. #defined across/3. #defined down/3.

% A run is named by its direction and by the cell (Y,X) before it.
run(across,R,C,R,C+1) :- white(R,C+1), not white(R,C).
run(across,Y,X,R,C+1) :- run(across,Y,X,R,C), white(R,C+1).
run(down,R,C,R+1,C)   :- white(R+1,C), not white(R,C).
run(down,Y,X,R+1,C)   :- run(down,Y,X,R,C), white(R+1,C).

% Each white cell has one digit.
%@ rule cell: cell ({R},{C}) has one digit
%@ implicit
1 { digit(R,C,1..9) } 1 :- white(R,C).

% A run has no digit twice.
%@ rule distinct: the run {K} from ({Y},{X}) has room for one {D}
%@ met  the run {K} from ({Y},{X}) has its {D}
:- run(K,Y,X,_,_), D = 1..9, 2 { digit(R,C,D) : run(K,Y,X,R,C) }.

% It adds up to its clue.
clue(across,Y,X,S) :- across(Y,X,S).
clue(down,Y,X,S)   :- down(Y,X,S).
%@ rule   sum: the run {K} from ({Y},{X}) adds up to {S}
%@ broken the run {K} from ({Y},{X}) adds up to {#}, and not to {S}
:- clue(K,Y,X,S), #sum { D,R,C : digit(R,C,D), run(K,Y,X,R,C) } != S.

#show digit/3.

%@ step digit(R,C,D): write {D} in cell ({R},{C})

%@ draw board(H,W) :- size(H,W).
%@ draw grid.
%@ draw fill(R,C) :- size(H,W), R = 1..H, C = 1..W, not white(R,C).
%@ draw diagonal(R,C) :- across(R,C,_).
%@ draw diagonal(R,C) :- down(R,C,_).
%@ draw label(R,C,S,ne) :- across(R,C,S).
%@ draw label(R,C,S,sw) :- down(R,C,S).
%@ draw label(R,C,D) :- digit(R,C,D).
