puzzle(hashi). island(1,1,1). island(1,3,2).
