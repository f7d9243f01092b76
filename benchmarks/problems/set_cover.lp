% Weighted set cover: pick the cheapest sets that hold every element.
% Input: set(S,Cost), holds(S,E)

{ pick(S) } :- set(S,_).
covered(E) :- pick(S), holds(S,E).
:- holds(_,E), not covered(E).
#minimize { C,S : pick(S), set(S,C) }.
#show pick/1.
