puzzle(kakuro).
size(10,12).
down(1,2,8). down(1,3,11). down(1,7,12). down(1,8,12). down(1,11,18). down(1,12,10).
down(2,4,35). down(2,9,25).
down(3,6,8). down(3,10,8).
down(5,3,29). down(5,7,24). down(5,8,8).
down(6,2,12). down(6,5,28). down(6,10,10). down(6,11,13).
down(7,9,23). down(7,12,12).
down(8,4,8). down(8,8,10).
across(2,1,3). across(2,6,4). across(2,10,4).
across(3,1,28). across(3,6,24). across(3,10,9).
across(4,2,6). across(4,5,4). across(4,8,30).
across(5,3,21). across(5,8,3).
across(6,2,15). across(6,6,23).
across(7,1,24). across(7,6,8). across(7,9,14).
across(8,1,10). across(8,4,21). across(8,8,15).
across(9,2,24). across(9,6,18). across(9,10,14).
across(10,3,8). across(10,7,8).
white(2,2). white(2,3). white(2,7). white(2,8). white(2,11). white(2,12).
white(3,2). white(3,3). white(3,4). white(3,5). white(3,7). white(3,8).
white(3,9). white(3,11). white(3,12).
white(4,3). white(4,4). white(4,6). white(4,7). white(4,9). white(4,10).
white(4,11). white(4,12).
white(5,4). white(5,5). white(5,6). white(5,9). white(5,10).
white(6,3). white(6,4). white(6,7). white(6,8). white(6,9).
white(7,2). white(7,3). white(7,4). white(7,5). white(7,7). white(7,8).
white(7,10). white(7,11).
white(8,2). white(8,3). white(8,5). white(8,6). white(8,7). white(8,9).
white(8,10). white(8,11). white(8,12).
white(9,3). white(9,4). white(9,5). white(9,7). white(9,8). white(9,9).
white(9,11). white(9,12).
white(10,4). white(10,5). white(10,8). white(10,9).
