% From Stack Overflow question 20337029. One solution.
puzzle(hashi).
size(9,9).
island(1,1,3). island(1,3,6). island(1,7,6). island(1,9,3).
island(3,2,1).
island(5,1,2). island(5,6,1).
island(8,1,1). island(8,3,3). island(8,6,2).
island(9,2,3). island(9,7,4). island(9,9,1).
