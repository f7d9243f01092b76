"""Decide what files mean, and make validated instances of them. No other package does.

`jobs` reads each file once, `outline` sums it up, and `grouping` says which files go together. `resolve` then makes an
instance of each group: `parts` tells its encoding from the rest, `assemble` builds and validates it, and
`applicability` records which of the puzzle's extras apply.
"""
