% --- board 1, seed 2 ---
puzzle(hashi).
size(5,5).
island(1,1,2). island(1,5,3).
island(3,1,3). island(3,3,4). island(3,5,4).
% --- board 2, seed 3 ---
puzzle(hashi).
size(5,5).
island(2,1,2). island(2,3,4). island(2,5,4).
island(5,1,1). island(5,5,3).
% --- board 3, seed 4 ---
puzzle(hashi).
size(5,5).
island(2,1,3). island(2,3,5). island(2,5,2).
island(4,1,1). island(4,3,1).
