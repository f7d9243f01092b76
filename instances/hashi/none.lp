% No solution: the clues can be met, but then the islands fall apart.
puzzle(hashi).
size(3,3).
island(1,1,1). island(1,3,1).
island(3,1,1). island(3,3,1).
