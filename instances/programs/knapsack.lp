% Knapsack: take the most valuable items that fit.
% Input: item(I,Weight,Value), capacity(C)

{ take(I) } :- item(I,_,_).
:- capacity(C), #sum { W,I : take(I), item(I,W,_) } > C.
#maximize { V,I : take(I), item(I,_,V) }.
#show take/1.

% A random instance.
item(1,264,323). item(2,273,425). item(3,248,307). item(4,60,212). item(5,32,35). item(6,361,378). item(7,283,368).
item(8,354,441). item(9,180,367). item(10,139,181). item(11,973,1023). item(12,499,668). item(13,417,438).
item(14,118,158). item(15,399,394). item(16,258,416). item(17,350,489). item(18,485,529). item(19,807,930).
item(20,179,198). item(21,45,164). item(22,613,735). item(23,852,913). item(24,414,504). item(25,51,141).
item(26,795,888). item(27,984,1102). item(28,49,132). item(29,83,155). item(30,109,221). item(31,588,612).
item(32,441,567). item(33,446,510). item(34,654,827). item(35,516,690). item(36,705,761). item(37,647,797).
item(38,341,473). item(39,826,932). item(40,37,226). item(41,866,896). item(42,76,231). item(43,993,1048).
item(44,85,238). item(45,69,78). item(46,609,707). item(47,605,609). item(48,950,952). item(49,472,576).
item(50,836,834). item(51,68,112). item(52,868,993). item(53,347,357). item(54,388,415). item(55,959,1118).
item(56,376,393). item(57,640,726). item(58,270,346). item(59,967,961). item(60,146,277). item(61,144,267).
item(62,255,338). item(63,630,770). item(64,961,964). item(65,763,836). item(66,150,294). item(67,188,269).
item(68,651,721). item(69,728,922). item(70,65,77). item(71,36,157). item(72,580,606). item(73,21,23).
item(74,399,460). item(75,328,506). item(76,430,581). item(77,940,1011). item(78,329,482). item(79,804,952).
item(80,651,837).
capacity(17759).
