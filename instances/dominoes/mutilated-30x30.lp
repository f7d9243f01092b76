% Two corners of one colour are cut off, so there is no tiling.
puzzle(dominoes).
size(30,30).
hole(1,1). hole(30,30).
