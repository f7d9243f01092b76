% Vertex cover: choose the fewest nodes that touch every edge.
% Input: node(X), edge(X,Y)

{ in(X) } :- node(X).
:- edge(X,Y), not in(X), not in(Y).
#minimize { 1,X : in(X) }.
#show in/1.
