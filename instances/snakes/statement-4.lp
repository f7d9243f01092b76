% Example 4 of TopCoder's SnakesOnAPlane, by legakis. Answer: -1.
%   ####.######
%   #.........#
%   ..........#
%   #..........
%   #.........#
%   #####.#####
puzzle(snakes).
size(6,11).
barrier(1,1). barrier(1,2). barrier(1,3). barrier(1,4). barrier(1,6). barrier(1,7).
barrier(1,8). barrier(1,9). barrier(1,10). barrier(1,11).
barrier(2,1). barrier(2,11).
barrier(3,11).
barrier(4,1).
barrier(5,1). barrier(5,11).
barrier(6,1). barrier(6,2). barrier(6,3). barrier(6,4). barrier(6,5). barrier(6,7).
barrier(6,8). barrier(6,9). barrier(6,10). barrier(6,11).
