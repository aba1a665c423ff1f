"""Encoders give a word a vector for the sentence that it stands in. `encode.encode` runs any of them."""
