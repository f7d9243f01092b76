bridge(1,1,1,3,2).
:- bridge(1,1,3,1,1).
