"""Stage 2: from a text dump to its words, with what its white space and notation hint at.

Converters keep a page's words and their order, but not its white space. So nothing here decides a page's structure.
Of the games it knows only words: faction keywords, labels, and what opens or joins a sentence.
"""
