% From Stack Overflow question 20337029. One solution. There are 270 without connectivity.
puzzle(hashi).
size(13,13).
island(1,1,2). island(1,3,4). island(1,5,3). island(1,7,1). island(1,9,2). island(1,12,1).
island(2,10,3). island(2,13,1).
island(3,5,2). island(3,7,3). island(3,9,2).
island(4,1,2). island(4,3,3). island(4,6,2). island(4,10,3). island(4,12,1).
island(5,5,2). island(5,7,5). island(5,9,3). island(5,11,4).
island(6,1,1). island(6,3,5). island(6,6,2). island(6,8,1). island(6,12,2).
island(7,7,2). island(7,9,2). island(7,11,4). island(7,13,2).
island(8,3,4). island(8,5,4). island(8,8,3). island(8,12,3).
island(10,1,2). island(10,3,2). island(10,5,3). island(10,9,3). island(10,11,2). island(10,13,3).
island(11,6,2). island(11,8,4). island(11,10,4). island(11,12,3).
island(12,3,1). island(12,5,2).
island(13,1,3). island(13,6,3). island(13,8,1). island(13,10,2). island(13,13,2).
