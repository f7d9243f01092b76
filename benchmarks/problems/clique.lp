% Weighted clique: the heaviest set of nodes that are all neighbours.
% Input: node(X,Weight), edge(X,Y) with X < Y

{ in(X) } :- node(X,_).
:- in(X), in(Y), X < Y, not edge(X,Y).
#maximize { W,X : in(X), node(X,W) }.
#show in/1.
