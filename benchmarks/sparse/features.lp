% The products of a feature model: sub/2 is its tree, with alternatives/1, needs/2 and bars/2.
has(0).
{ has(X) } :- sub(X,Y), has(Y).
:- alternatives(Y), 2 { has(X) : sub(X,Y) }.
:- needs(X,Y), has(X), not has(Y).
:- bars(X,Y), has(X), has(Y).
#show has/1.
