"""Records as cards.

`wh40k` and `aos` lay a record out as a `card.Card`, and `review` puts its marks on it. `library` does both for any id.
`terminal`, `markdown` and the review site draw the result.
"""
