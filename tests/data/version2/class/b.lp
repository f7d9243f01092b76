%@ ask count
{ q(1..N) } :- n(N).
#show q/1.
