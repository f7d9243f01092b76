% With no clues, every loop will do: there are 213.
puzzle(slitherlink).
size(3,3).
