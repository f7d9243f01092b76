% Travelling salesman: the shortest round trip through all towns.
% Input: town(X), road(X,Y,Length)

1 { go(X,Y) : road(X,Y,_) } 1 :- town(X).
1 { go(X,Y) : road(X,Y,_) } 1 :- town(Y).
reached(Y) :- go(1,Y).
reached(Y) :- reached(X), go(X,Y).
:- town(X), not reached(X).
#minimize { L,X,Y : go(X,Y), road(X,Y,L) }.
#show go/2.
