size(2,2). clue(1,1,3).
