% Hamiltonian cycles: the round trips that visit every cell of an n x n grid once (OEIS A003763).

%@ ask count
#const n = 6.

cell(1..n,1..n).

% A step may lead to the cell on the right, or to the one below.
{ step(R,C,R,C+1) } :- cell(R,C), cell(R,C+1).
{ step(R,C,R+1,C) } :- cell(R,C), cell(R+1,C).

% The trip enters and leaves each cell once.
:- cell(R,C), not 2 { step(R,C-1,R,C); step(R,C,R,C+1);
                      step(R-1,C,R,C); step(R,C,R+1,C) } 2.

% The first cell is reached, and so is whatever is a step away from a reached cell.
reached(1,1).
reached(R2,C2) :- reached(R1,C1), step(R1,C1,R2,C2).
reached(R1,C1) :- reached(R2,C2), step(R1,C1,R2,C2).

% Every cell is reached, so there is only one trip.
:- cell(R,C), not reached(R,C).

#show step/4.

%@ draw path(R1,C1,R2,C2) :- step(R1,C1,R2,C2).
