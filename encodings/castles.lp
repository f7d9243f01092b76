% Castles (Project Euler, problem 502).
%
% Stack blocks of height 1 on a base block, with no overhang and with a gap between
% the blocks of one row. Count the castles of the given height with an even number of blocks.
%
% Input:   width(W)        the base is W long
%          height(H)       the castle is exactly H high
%          height_at_most  optional: it may be lower
%          modulus(M)      optional: pysolve gives the count modulo M
% Output:  column(X,Y)     column X is Y high

%@ title Castles
%@ input width(columns) required once unbounded
%@ input height(rows) required once unbounded
%@ input height_at_most
%@ input modulus(1..) once unbounded
%@ ask   count

#defined height_at_most/0.

% Columns count from the left, and levels from the ground.
place(1..W) :- width(W).
level(1..H) :- height(H).

% Nothing overhangs, so a castle is just one height for each column.
%@ rule   column: column {X} needs exactly one height
%@ broken column {X} needs exactly one height and has {#}
1 { column(X,Y) : level(Y) } 1 :- place(X).

% A column is filled from the ground up to its height.
filled(X,1)   :- place(X).
filled(X,Y+1) :- filled(X,Y), not column(X,Y), level(Y+1).

% A block starts wherever a filled cell has none on its left.
start(X,Y) :- filled(X,Y), not filled(X-1,Y).

% Visit the cells one by one, up each column and then on to the next column.
next(X,Y,X,Y+1) :- place(X), level(Y), level(Y+1).
next(X,H,X+1,1) :- place(X), place(X+1), height(H).

% The number of blocks met so far is odd at the base block, and flips at each later start.
% A chain grounds in linear time; counting the blocks in one aggregate would not.
odd(1,1).
odd(X2,Y2) :- next(X1,Y1,X2,Y2), odd(X1,Y1), not start(X2,Y2).
odd(X2,Y2) :- next(X1,Y1,X2,Y2), not odd(X1,Y1), start(X2,Y2).

% After the last cell, that number is even.
%@ rule   even: the number of blocks must be even
%@ broken the number of blocks is odd
:- width(W), height(H), odd(W,H).

% Some column has the full height.
%@ rule   height: some column must be {H} high
%@ broken no column is {H} high
:- height(H), not height_at_most, not column(X,H) : place(X).

#show column/2.

%@ place column(X,Y) -> cell(H+1-Y,X) :- height(H).

%@ draw board(H,W) :- height(H), width(W).
%@ draw block(H+1-Y,X,Y) :- column(X,Top), Y = 1..Top, height(H).
