puzzle(snakes).
size(4,5).
barrier(1,4).
barrier(3,3).
