% Steiner tree: buy the cheapest edges that connect the terminals.
% Input: edge(X,Y,Cost), terminal(X)

{ buy(X,Y) } :- edge(X,Y,_).
reached(X) :- X = #min { T : terminal(T) }.
reached(Y) :- reached(X), buy(X,Y).
reached(X) :- reached(Y), buy(X,Y).
:- terminal(X), not reached(X).
#minimize { C,X,Y : buy(X,Y), edge(X,Y,C) }.
#show buy/2.
