p(X) :- q(X).
#show p/1.
