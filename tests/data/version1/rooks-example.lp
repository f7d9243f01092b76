% An instance for rooks.lp.
puzzle(rooks).
size(3,3).
blocked(1,1). blocked(2,2). blocked(3,3).
