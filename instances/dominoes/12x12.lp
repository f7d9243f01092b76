% 53060477521960000 tilings.
puzzle(dominoes).
size(12,12).
