#include <incmode>.
#program base.
at(0,0).
#program step(t).
at(X+1,t) :- at(X,t-1).
#program check(t).
:- query(t), not at(2,t).
