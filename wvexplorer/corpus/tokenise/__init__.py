"""From text to tokens, and from tokens to the words that they count as."""
