% Sets of edges e/2, no two of which share a node v/1.
{ match(X,Y) } :- e(X,Y).
:- v(X), 2 { match(X,Y); match(Y,X) }.
#show match/2.
