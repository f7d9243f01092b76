% No solution: box 1 has no place for a 1.
puzzle(sudoku).
given(1,4,1). given(2,7,1).
given(3,1,2). given(3,2,3). given(3,3,4).
