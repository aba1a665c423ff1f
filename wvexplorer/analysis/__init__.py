"""One module a question. Each is a plain function from data and options to a result with a table."""
