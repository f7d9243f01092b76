puzzle(akari).
size(5,5).
clue(2,4,1).
clue(1,1,1). clue(1,3,1).
clue(4,4,3).
wall(1,1). wall(1,3). wall(1,5).
wall(2,4).
wall(4,4).
wall(5,1). wall(5,5).
