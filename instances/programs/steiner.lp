% Steiner tree: buy the cheapest edges that connect the terminals.
% Input: edge(X,Y,Cost), terminal(X)

{ buy(X,Y) } :- edge(X,Y,_).
reached(X) :- X = #min { T : terminal(T) }.
reached(Y) :- reached(X), buy(X,Y).
reached(X) :- reached(Y), buy(X,Y).
:- terminal(X), not reached(X).
#minimize { C,X,Y : buy(X,Y), edge(X,Y,C) }.
#show buy/2.

% A random instance.
edge(1,2,15). edge(1,3,16). edge(1,9,6). edge(1,13,12). edge(1,24,18). edge(1,30,2). edge(1,34,12). edge(1,37,15).
edge(1,39,20). edge(1,47,17). edge(2,4,18). edge(2,7,10). edge(2,12,3). edge(2,41,15). edge(2,44,12). edge(3,10,9).
edge(3,38,17). edge(4,5,5). edge(4,8,3). edge(4,9,5). edge(4,10,9). edge(4,19,7). edge(4,20,2). edge(4,22,9).
edge(4,39,19). edge(4,42,7). edge(4,46,18). edge(5,6,6). edge(5,17,4). edge(5,26,15). edge(5,28,7). edge(5,46,3).
edge(6,11,10). edge(6,22,7). edge(6,32,14). edge(7,8,17). edge(7,11,6). edge(7,13,20). edge(7,14,19). edge(7,16,16).
edge(7,23,17). edge(7,26,11). edge(8,9,20). edge(8,10,11). edge(8,33,2). edge(8,40,6). edge(8,43,13). edge(8,44,1).
edge(9,10,8). edge(9,11,15). edge(9,15,1). edge(9,22,1). edge(9,27,5). edge(9,34,9). edge(9,37,6). edge(9,47,17).
edge(9,49,15). edge(9,50,10). edge(10,12,13). edge(10,18,1). edge(10,31,12). edge(10,38,8). edge(11,19,7).
edge(11,34,11). edge(12,29,8). edge(12,39,13). edge(13,19,2). edge(13,31,6). edge(13,45,17). edge(13,48,17).
edge(14,20,15). edge(14,26,9). edge(14,33,11). edge(14,37,15). edge(15,26,5). edge(15,30,6). edge(15,32,1).
edge(16,17,5). edge(16,29,7). edge(16,35,13). edge(16,36,14). edge(16,41,3). edge(16,44,16). edge(17,23,12).
edge(17,39,1). edge(17,50,7). edge(18,27,3). edge(18,30,17). edge(18,41,13). edge(19,21,14). edge(19,35,1).
edge(19,46,19). edge(20,23,8). edge(20,43,16). edge(20,48,20). edge(21,25,16). edge(21,40,14). edge(21,48,14).
edge(22,31,11). edge(22,37,14). edge(22,39,6). edge(22,42,13). edge(22,45,1). edge(23,28,5). edge(23,33,15).
edge(23,41,6). edge(23,46,2). edge(24,35,17). edge(24,45,20). edge(24,50,11). edge(26,28,16). edge(26,39,12).
edge(26,43,20). edge(26,44,14). edge(26,49,18). edge(27,32,19). edge(27,38,18). edge(27,42,1). edge(27,45,12).
edge(27,50,3). edge(28,35,11). edge(28,39,19). edge(28,41,11). edge(28,46,14). edge(29,30,7). edge(29,46,1).
edge(30,37,3). edge(31,33,6). edge(32,36,14). edge(33,42,8). edge(33,44,6). edge(33,46,8). edge(35,43,3).
edge(35,44,9). edge(35,49,20). edge(37,44,13). edge(40,43,18). edge(40,44,16). edge(40,47,13). edge(41,50,18).
edge(42,46,11). edge(43,48,15). edge(45,46,4). edge(46,48,7). edge(48,50,17).
terminal(38). terminal(2). terminal(25). terminal(30). terminal(20). terminal(23). terminal(15). terminal(43).
terminal(5). terminal(10). terminal(47). terminal(50).
