% Example 0 of TopCoder's SnakesOnAPlane, by legakis. Answer: 2.
%   ......
%   .#.##.
%   .#....
%   ....#.
%   .##.#.
%   ......
puzzle(snakes).
size(6,6).
barrier(2,2). barrier(2,4). barrier(2,5).
barrier(3,2).
barrier(4,5).
barrier(5,2). barrier(5,3). barrier(5,5).
