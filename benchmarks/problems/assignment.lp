% Assignment: give each worker one job and each job one worker, at the least cost.
% Input: worker(W), job(J), cost(W,J,C)

1 { assign(W,J) : job(J) } 1 :- worker(W).
:- job(J), not 1 { assign(W,J) : worker(W) } 1.
#minimize { C,W,J : assign(W,J), cost(W,J,C) }.
#show assign/2.
