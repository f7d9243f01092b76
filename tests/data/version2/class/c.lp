%@ ask count
1 { p(1..N) } :- n(N).
#show p/1.
