% Sets of nodes v/1, no two of which share an edge e/2.
{ in(X) } :- v(X).
:- e(X,Y), in(X), in(Y).
#show in/1.
