% Three colours for the nodes v/1, which differ along each edge e/2.
1 { colour(X,1..3) } 1 :- v(X).
:- e(X,Y), colour(X,C), colour(Y,C).
#show colour/2.
