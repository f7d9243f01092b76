% Knapsack: take the most valuable items that fit.
% Input: item(I,Weight,Value), capacity(C)

{ take(I) } :- item(I,_,_).
:- capacity(C), #sum { W,I : take(I), item(I,W,_) } > C.
#maximize { V,I : take(I), item(I,_,V) }.
#show take/1.
