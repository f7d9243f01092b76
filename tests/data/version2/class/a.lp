%@ ask count
{ p(1..N) } :- n(N).
#show p/1.
