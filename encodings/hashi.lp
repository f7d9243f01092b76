% Hashi (Hashiwokakero, Bridges).
%
% Join the islands by straight bridges that do not cross, so that each island
% has as many bridges as its clue says and all islands are connected.
%
% Input:   island(R,C,N)          row R, column C is an island with clue N, or `unknown`
%          size(H,W)              optional: the board has H rows and W columns
%          max_bridges(M)         optional: at most M bridges join a pair, in place of 2
%          no_loops               optional: no round trip (a double bridge is none)
% Output:  bridge(R1,C1,R2,C2,N)  N bridges join two islands, upper or left island first

%@ title Hashi
%@ about Join the islands into one group by straight bridges that do not cross, at most two between any pair.
%@     A clue says how many bridges its island has.
%@ input island(row, column, 0.. | unknown) required once per cell
%@ input size(rows, columns) once
%@ input max_bridges(1..9) once
%@ input no_loops
%@ ask   solutions 10
%@ tune  --lookahead=atom,1 --sign-def=pos --restarts=L,256 --save-progress=5 --trans-ext=no

%@ cell "." "0" "-" "_" "*" "·" " "
%@ cell N   -> island(R,C,N)
%@ cell "?" -> island(R,C,unknown)
%@ cell "a" -> island(R,C,10), max_bridges(3)
%@ cell "b" -> island(R,C,11), max_bridges(3)
%@ cell "c" -> island(R,C,12), max_bridges(3)

#defined max_bridges/1.
#defined no_loops/0.

% A pair of islands takes up to two bridges, unless the instance says otherwise.
most(M) :- max_bridges(M).
most(2) :- not max_bridges(_).

% Land is where an island is.
land(R,C) :- island(R,C,_).

% Nothing lies beyond the last island of a row or of a column.
row_end(R,M)    :- land(R,_), M = #max { C : land(R,C) }.
column_end(C,M) :- land(_,C), M = #max { R : land(R,C) }.

% A ray from island (R,C) runs east to column X, or south to row Y, until it meets land.
% Walking cell by cell grounds in linear time; trying all pairs of islands would not.
east(R,C,C+1)  :- land(R,C), row_end(R,M), C < M.
east(R,C,X+1)  :- east(R,C,X), not land(R,X).
south(R,C,R+1) :- land(R,C), column_end(C,M), R < M.
south(R,C,Y+1) :- south(R,C,Y), not land(Y,C).

% A lane leads from an island to the island that its ray meets.
lane(R,C,R,X) :- east(R,C,X), land(R,X).
lane(R,C,Y,C) :- south(R,C,Y), land(Y,C).

% A lane may carry a number of bridges.
{ bridge(R1,C1,R2,C2,1..M) } :- lane(R1,C1,R2,C2), most(M).

% A lane with N bridges has a first, a second, ... and an Nth plank.
plank(R1,C1,R2,C2,1..N) :- bridge(R1,C1,R2,C2,N).

% It has no more planks than that, so it has only one number.
%@ rule pair: only one number of bridges can join ({R1},{C1}) and ({R2},{C2})
%@ implicit
:- bridge(R1,C1,R2,C2,N), plank(R1,C1,R2,C2,N+1).

% An island with a clue has that many planks.
%@ rule   clue: island ({R},{C}) needs {N} bridge{s}
%@ broken island ({R},{C}) needs {N} bridge{s} and has {#}
:- island(R,C,N), N != unknown, not N { plank(R,C,Y,X,K); plank(Y,X,R,C,K) } N.

% A lane in use covers the water between its islands.
across(R,C1+1..C2-1) :- plank(R,C1,R,C2,1).
down(R1+1..R2-1,C)   :- plank(R1,C,R2,C,1).

% No water is covered in both directions.
%@ rule   crossing: bridges may not cross at ({R},{C})
%@ broken bridges cross at ({R},{C})
:- across(R,C), down(R,C).

% The first island is reached, and so is whatever is joined to a reached island.
reached(R,C)   :- (R,C) = #min { (Y,X) : land(Y,X) }.
reached(R2,C2) :- reached(R1,C1), plank(R1,C1,R2,C2,1).
reached(R1,C1) :- reached(R2,C2), plank(R1,C1,R2,C2,1).

% Every island is reached.
%@ rule   connected: island ({R},{C}) must be connected to the first island
%@ broken the islands are not connected
:- land(R,C), not reached(R,C).

% To find loops, peel off islands with at most one neighbour left, again and again.
% A side of an island is clear if its lane is unused or leads to a peeled island.
side(R1,C1,R2,C2; R2,C2,R1,C1) :- no_loops, lane(R1,C1,R2,C2).
clear(R,C,Y,X) :- side(R,C,Y,X), not plank(R,C,Y,X,1), not plank(Y,X,R,C,1).
clear(R,C,Y,X) :- side(R,C,Y,X), peeled(Y,X).
peeled(R,C)    :- no_loops, land(R,C), N = #count { Y,X : side(R,C,Y,X) }, N-1 { clear(R,C,Y,X) }.

% What cannot be peeled lies on a loop or between loops.
%@ rule   loops: island ({R},{C}) may not lie on a loop, or between loops
%@ broken the bridges form a loop
:- no_loops, land(R,C), not peeled(R,C).

#show bridge/5.

% A player draws one plank at a time.
%@ step plank(R1,C1,R2,C2,1): at least one bridge joins ({R1},{C1}) and ({R2},{C2})
%@ step plank(R1,C1,R2,C2,2): a second bridge joins ({R1},{C1}) and ({R2},{C2})
%@ step plank(R1,C1,R2,C2,N): at least {N} bridges join ({R1},{C1}) and ({R2},{C2})
%@ undirected bridge plank

%@ draw board(H,W) :- size(H,W).
%@ draw guides.
%@ draw circle(R,C,N) :- island(R,C,N), N != unknown.
%@ draw circle(R,C,"?") :- island(R,C,unknown).
%@ draw line(R1,C1,R2,C2,N) :- bridge(R1,C1,R2,C2,N).
%@ draw line(R1,C1,R2,C2,N) :- plank(R1,C1,R2,C2,N), not plank(R1,C1,R2,C2,N+1).
