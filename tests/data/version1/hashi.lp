puzzle(hashi).
size(5,6).
island(2,1,3). island(2,3,6). island(2,5,4).
island(5,1,1). island(5,3,4). island(5,5,4).
