% Example 3 of TopCoder's SnakesOnAPlane, by legakis. Answer: 0.
%   ###########
%   #......#...
%   #.####.#...
%   #.#..#.####
%   #.#..#.####
%   #.####.#..#
%   #......#..#
%   ###########
puzzle(snakes).
size(8,11).
barrier(1,1). barrier(1,2). barrier(1,3). barrier(1,4). barrier(1,5). barrier(1,6).
barrier(1,7). barrier(1,8). barrier(1,9). barrier(1,10). barrier(1,11).
barrier(2,1). barrier(2,8).
barrier(3,1). barrier(3,3). barrier(3,4). barrier(3,5). barrier(3,6). barrier(3,8).
barrier(4,1). barrier(4,3). barrier(4,6). barrier(4,8). barrier(4,9). barrier(4,10).
barrier(4,11).
barrier(5,1). barrier(5,3). barrier(5,6). barrier(5,8). barrier(5,9). barrier(5,10).
barrier(5,11).
barrier(6,1). barrier(6,3). barrier(6,4). barrier(6,5). barrier(6,6). barrier(6,8).
barrier(6,11).
barrier(7,1). barrier(7,8). barrier(7,11).
barrier(8,1). barrier(8,2). barrier(8,3). barrier(8,4). barrier(8,5). barrier(8,6).
barrier(8,7). barrier(8,8). barrier(8,9). barrier(8,10). barrier(8,11).
