% Skyscrapers.
%
% Give each cell a height, so that each row and column has each height once. A clue in the margin
% says how many towers are seen from there; a taller tower hides those behind it.
%
% Input:   size(N,N)                 the board has N rows and columns
%          top(C,K), bottom(C,K)     K towers of column C are seen from that side
%          left(R,K), right(R,K)     the same for row R
%          given(R,C,D)              the tower in row R, column C has height D
% Output:  height(R,C,D)             the same, for every cell

%@ title Skyscrapers
%@ about Fill each row and column with the heights from 1 up, each once. A clue says how many towers are seen
%@     from there; a taller tower hides those behind it.
%@ input size(rows, columns) required once
%@ input top(column, 1..rows)
%@ input bottom(column, 1..rows)
%@ input left(row, 1..rows)
%@ input right(row, 1..rows)
%@ input given(row, column, 1..rows) once per cell
%@ assume :- size(H,W), H != W.
%@ ask   solutions 2

%@ header N N N -> size(N,N)
%@ margin top K -> top(C,K)
%@ margin bottom K -> bottom(C,K)
%@ margin left K -> left(R,K)
%@ margin right K -> right(R,K)
%@ cell "-" "." "0"
%@ cell D -> given(R,C,D)

#defined top/2. #defined bottom/2. #defined left/2. #defined right/2. #defined given/3.

% Rows, columns and heights all count from 1 to the side.
number(1..N) :- size(N,_).

% Each cell has a height.
%@ rule   cell: cell ({R},{C}) needs a height
%@ broken cell ({R},{C}) needs exactly one height and has {#}
1 { height(R,C,D) : number(D) } :- number(R), number(C).

% It has no second one.
%@ rule   cell: cell ({R},{C}) has room for one height
%@ broken cell ({R},{C}) needs exactly one height and has {#}
%@ implicit
:- number(R), number(C), 2 { height(R,C,D) }.

% A given height stays.
%@ rule given: cell ({R},{C}) is given as {D}
:- given(R,C,D), not height(R,C,D).

% Each row has each height once.
%@ rule row: row {R} needs exactly one {D}
%@ met  row {R} has its {D}
:- number(R), number(D), not 1 { height(R,C,D) } 1.

% So has each column.
%@ rule column: column {C} needs exactly one {D}
%@ met  column {C} has its {D}
:- number(C), number(D), not 1 { height(R,C,D) } 1.

% Looking along line I from side S, the Jth tower has height D.
sight(top,C,R,D)        :- height(R,C,D).
sight(bottom,C,N+1-R,D) :- height(R,C,D), size(N,_).
sight(left,R,C,D)       :- height(R,C,D).
sight(right,R,N+1-C,D)  :- height(R,C,D), size(N,_).

% A tower is hidden if a taller one stands before it.
hidden(S,I,J) :- sight(S,I,J,D), sight(S,I,J2,D2), J2 < J, D2 > D.

% A clue counts the towers that are not hidden.
clue(top,I,K) :- top(I,K).    clue(bottom,I,K) :- bottom(I,K).
clue(left,I,K) :- left(I,K).  clue(right,I,K) :- right(I,K).
%@ rule   view: from the {S}, line {I} shows {K} tower{s}
%@ broken from the {S}, line {I} must show {K} tower{s} and shows {#}
:- clue(S,I,K), #count { J : number(J), not hidden(S,I,J) } != K.

#show height/3.

%@ reveal top(I,K)    :- number(I), K = #count { J : number(J), not hidden(top,I,J) }.
%@ reveal bottom(I,K) :- number(I), K = #count { J : number(J), not hidden(bottom,I,J) }.
%@ reveal left(I,K)   :- number(I), K = #count { J : number(J), not hidden(left,I,J) }.
%@ reveal right(I,K)  :- number(I), K = #count { J : number(J), not hidden(right,I,J) }.
% The margins alone seldom settle a larger board.
%@ reveal given(R,C,D) :- height(R,C,D), size(N,_), N > 6.

%@ step height(R,C,D): write {D} in cell ({R},{C})

%@ draw board(N,N) :- size(N,_).
%@ draw grid.
%@ draw region(1..N,1..N,all) :- size(N,_).
%@ draw label(R,C,D) :- given(R,C,D).
%@ draw label(R,C,D) :- height(R,C,D).
%@ draw margin(top,C,K) :- top(C,K).
%@ draw margin(bottom,C,K) :- bottom(C,K).
%@ draw margin(left,R,K) :- left(R,K).
%@ draw margin(right,R,K) :- right(R,K).
