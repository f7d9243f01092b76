% Sets of nodes v/1, such that each node is in the set or has an edge e/2 into it.
{ in(X) } :- v(X).
dominated(X) :- in(X).
dominated(X) :- e(X,Y), in(Y).
dominated(Y) :- e(X,Y), in(X).
:- v(X), not dominated(X).
#show in/1.
