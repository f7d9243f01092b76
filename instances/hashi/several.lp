% A board with several solutions.
puzzle(hashi).
size(5,5).
island(1,1,2). island(1,3,3). island(1,5,2).
island(3,1,3). island(3,3,4). island(3,5,3).
island(5,1,2). island(5,3,3). island(5,5,2).
