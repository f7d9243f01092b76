%@ title  Lamps
%@ input  size(rows, columns)
%@ input  pillar(row, column)
%@ input  given(row, column)
%@ input  count(row, column, 0..2) once per cell
%@ sizes  3x3 4x4
%@ ask    solutions 2
%@ tune   --configuration=handy
%@ cell   "." "-"
%@ cell   "o" -> given(R,C)
%@ cell   "#" -> pillar(R,C)
%@ cell   N -> pillar(R,C), count(R,C,N)
%@ scatter pillar
%@ reveal given(R,C) :- lamp(R,C).
%@ step   lamp(R,C): put a lamp at ({R},{C})
%@ step   not lamp(R,C): cell ({R},{C}) stays dark
%@ undirected wire

#defined size/2. #defined pillar/2. #defined given/2. #defined count/3.

side(N) :- size(N,_).
side(3) :- not size(_,_).
{ lamp(R,C) } :- side(N), R = 1..N, C = 1..N, not pillar(R,C).
wire(R,C,R+1,X) :- lamp(R,C), lamp(R+1,X).

%@ rule given: a lamp stands at ({R},{C})
%@ implicit
:- given(R,C), not lamp(R,C).

%@ rule   row: row {R} needs one lamp
%@ broken row {R} needs one lamp and has {#}
:- side(N), R = 1..N, not 1 { lamp(R,C) } 1.

%@ rule column: column {C} has room for one lamp
:- side(N), C = 1..N, 2 { lamp(R,C) }.

%@ rule count: the pillar at ({R},{C}) needs {N} lamp{s} beside it
:- count(R,C,N), not N { lamp(R,C-1); lamp(R,C+1); lamp(R-1,C); lamp(R+1,C) } N.

#show lamp/2.
#show wire/4.

%@ draw board(N,N) :- size(N,_).
%@ draw grid.
%@ draw corners.
%@ draw fill(R,C) :- pillar(R,C).
%@ draw circle(R,C,"L") :- lamp(R,C).
