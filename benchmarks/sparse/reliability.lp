% Sets of edges e/2 that join the first of the nodes v/1 to the last.
{ up(X,Y) } :- e(X,Y).
reached(0).
reached(X) :- reached(Y), up(X,Y).
reached(Y) :- reached(X), up(X,Y).
:- v(X), not v(X+1), not reached(X).
#show up/2.
