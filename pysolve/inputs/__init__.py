"""From files to validated instances. No other package decides what a file means.

`files` reads one file, `outline` sums it up, `grouping` says which files go together, and `resolve` makes an
instance of each group: `parts` tells its encoding from the rest, `assemble` builds and validates it, and
`applicability` records which of the puzzle's extras apply.
"""
