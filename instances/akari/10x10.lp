% Made by: pysolve generate akari --size 10 --grade medium --seed 1
puzzle(akari).
size(10,10).
clue(1,9,1).
clue(7,3,0). clue(7,1,2).
clue(5,10,1).
clue(8,8,2). clue(8,3,2).
clue(10,8,0).
clue(6,6,2).
clue(4,3,0).
clue(2,8,1). clue(2,3,2). clue(2,6,3).
wall(1,1). wall(1,4). wall(1,9).
wall(2,3). wall(2,6). wall(2,8).
wall(3,7).
wall(4,3).
wall(5,9). wall(5,10).
wall(6,6). wall(6,8).
wall(7,1). wall(7,3). wall(7,4).
wall(8,3). wall(8,8).
wall(9,4).
wall(10,8). wall(10,9).
