% A ward's rota. Input: nurse(Name,MostDays), need(Day,Shift,Nurses), leave(Name,Day), wish(Name,Day).
#defined leave/2.

% A nurse takes at most one shift a day.
{ on(N,D,S) : need(D,S,_) } 1 :- nurse(N,_), need(D,_,_).
busy(N,D) :- on(N,D,_).

% Each shift has the nurses that it needs.
:- need(D,S,K), not K { on(N,D,S) } K.
% Nobody works on leave, or for more days than their contract says.
:- leave(N,D), busy(N,D).
:- nurse(N,Most), #count { D : busy(N,D) } > Most.
% A night is followed by a night or by rest, and nobody works six days running.
:- on(N,D,night), busy(N,D+1), not on(N,D+1,night).
:- busy(N,D), 5 { busy(N,D+1..D+5) }.

% Wishes for a free day are met where they can be.
:~ wish(N,D), busy(N,D). [1,N,D]

#show on/3.
