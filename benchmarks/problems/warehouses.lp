% Warehouse location: serve each customer from one warehouse, and pay for those that are used.
% Input: warehouse(W,Rent), customer(C), cost(W,C,K)

1 { serve(W,C) : warehouse(W,_) } 1 :- customer(C).
open(W) :- serve(W,_).
#minimize { R,W : open(W), warehouse(W,R); K,W,C : serve(W,C), cost(W,C,K) }.
#show serve/2.
