% Graph colouring: use the fewest colours so that neighbours differ.
% Input: node(X), edge(X,Y), colour(C)

1 { paint(X,C) : colour(C) } 1 :- node(X).
:- edge(X,Y), paint(X,C), paint(Y,C).
used(C) :- paint(_,C).
#minimize { 1,C : used(C) }.
#show paint/2.
