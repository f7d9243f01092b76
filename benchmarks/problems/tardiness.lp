% Scheduling: run the jobs on one machine, and pay for each time unit that a job ends late.
% Input: job(J,Duration,Due,Penalty), horizon(H)

1 { start(J,0..H-D) } 1 :- job(J,D,_,_), horizon(H).
busy(J,T..T+D-1) :- start(J,T), job(J,D,_,_).
:- horizon(H), T = 0..H-1, 2 { busy(J,T) }.
#minimize { P*(T+D-Due),J : start(J,T), job(J,D,Due,P), T+D > Due }.
#show start/2.
