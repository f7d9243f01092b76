% Bin packing: put the items into the fewest bins.
% Input: item(I,Size), bin(B), capacity(C)

1 { put(I,B) : bin(B) } 1 :- item(I,_).
:- bin(B), capacity(C), #sum { S,I : put(I,B), item(I,S) } > C.
used(B) :- put(_,B).
#minimize { 1,B : used(B) }.
#show put/2.
