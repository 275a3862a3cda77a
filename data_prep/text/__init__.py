"""Text as words: cleaning, the tokenizer, the analysis of words and quantities, and grounding."""
