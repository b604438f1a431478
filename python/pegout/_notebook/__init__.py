"""Functions and classes that have no file, made into files that the program can play."""
