size(2,2). wall(1,1).
