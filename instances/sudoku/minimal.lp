% One solution, and no given can be spared.
puzzle(sudoku).
given(1,1,5). given(1,5,9).
given(2,1,8).
given(3,4,6). given(3,6,7). given(3,8,1). given(3,9,9).
given(4,1,6). given(4,4,3).
given(5,2,1). given(5,5,8). given(5,8,9).
given(6,3,4). given(6,5,1). given(6,7,6).
given(7,3,9).
given(8,7,3). given(8,8,2). given(8,9,7).
given(9,2,2). given(9,4,1). given(9,6,3). given(9,8,6).
