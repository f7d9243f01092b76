% Made by: pysolve generate skyscrapers --size 5 --seed 3
puzzle(skyscrapers).
size(5,5).
left(3,3).
top(4,2).
top(3,2).
right(1,2).
right(2,3).
right(5,4).
