% Network reliability: five offices, and cables that each work with some probability.
% The solutions are the sets of working cables that keep all offices connected.

cable(a,b,"0.9"). cable(a,c,"0.9"). cable(b,c,"0.8"). cable(b,d,"0.95"). cable(c,d,"0.7"). cable(d,e,"0.99").

office(X) :- cable(X,_,_).
office(Y) :- cable(_,Y,_).

{ up(X,Y) } :- cable(X,Y,_).
prob(up(X,Y),P) :- cable(X,Y,P).

reached(a).
reached(Y) :- reached(X), up(X,Y).
reached(X) :- reached(Y), up(X,Y).
:- office(X), not reached(X).

#show up/2.
