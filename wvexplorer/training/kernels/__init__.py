"""The objectives and their compiled code. docs/kernels.md has the terms."""
