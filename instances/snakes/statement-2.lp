% Example 2 of TopCoder's SnakesOnAPlane, by legakis. Answer: 1.
%   #.....##
%   ...#....
%   ........
%   ..#.#.#.
%   ......#.
%   ...#..#.
%   #.......
puzzle(snakes).
size(7,8).
barrier(1,1). barrier(1,7). barrier(1,8).
barrier(2,4).
barrier(4,3). barrier(4,5). barrier(4,7).
barrier(5,7).
barrier(6,4). barrier(6,7).
barrier(7,1).
