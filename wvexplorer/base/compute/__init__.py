"""Compiling, SIMD, threads and worker processes."""
