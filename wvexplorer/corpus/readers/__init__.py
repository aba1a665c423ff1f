"""One module for each format. Each has `read(source) -> Iterator[Document]` and raises `BadFile`."""
