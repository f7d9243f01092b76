% Hashi by islands, with only the standard rules: what an experienced user would write for speed.

rows(M) :- M = #max { R : island(R,_,_) }.
columns(M) :- M = #max { C : island(_,C,_) }.
land(R,C) :- island(R,C,_).

east(R,C,C+1) :- land(R,C).
east(R,C,X+1) :- east(R,C,X), not land(R,X), columns(M), X < M.
south(R,C,R+1) :- land(R,C).
south(R,C,Y+1) :- south(R,C,Y), not land(Y,C), rows(M), Y < M.
pair((R,C),(R,X)) :- east(R,C,X), land(R,X).
pair((R,C),(Y,C)) :- south(R,C,Y), land(Y,C).

{ joined(A,B,1..2) } :- pair(A,B).
:- joined(A,B,2), not joined(A,B,1).
:- island(R,C,N), not N { joined((R,C),B,K); joined(A,(R,C),K) } N.

across(R,C+1..X-1,(R,C),(R,X)) :- pair((R,C),(R,X)).
down(R+1..Y-1,C,(R,C),(Y,C)) :- pair((R,C),(Y,C)).
:- across(R,C,A,B), down(R,C,D,E), joined(A,B,1), joined(D,E,1).

reached(A) :- A = #min { (R,C) : land(R,C) }.
reached(B) :- reached(A), joined(A,B,1).
reached(A) :- reached(B), joined(A,B,1).
:- land(R,C), not reached((R,C)).

bridge(R,C,Y,X,K) :- joined((R,C),(Y,X),K), not joined((R,C),(Y,X),K+1).
#show bridge/5.
