"""Stage 3: from blocks, HTML or rows to drafts. One folder for each form; what they share lies beside them."""
