% One solution.
puzzle(slitherlink).
size(7,7).
clue(1,3,2). clue(1,6,2).
clue(2,2,3). clue(2,3,2). clue(2,5,2). clue(2,7,3).
clue(3,6,2). clue(3,7,2).
clue(4,2,2). clue(4,3,2). clue(4,7,2).
clue(5,3,2). clue(5,4,2). clue(5,5,2). clue(5,7,2).
clue(6,2,3). clue(6,4,2). clue(6,5,2). clue(6,7,3).
clue(7,1,3). clue(7,3,2). clue(7,4,2). clue(7,6,1).
