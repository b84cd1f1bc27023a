"""Records as cards: `wh40k` and `aos` lay them out, `review` marks them, and `terminal` or the site draws them."""
