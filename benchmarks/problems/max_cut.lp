% Maximum cut: split the nodes so that the most edges join the two sides.
% Input: node(X), edge(X,Y)

{ left(X) } :- node(X).
cut(X,Y) :- edge(X,Y), left(X), not left(Y).
cut(X,Y) :- edge(X,Y), left(Y), not left(X).
#maximize { 1,X,Y : cut(X,Y) }.
#show left/1.
