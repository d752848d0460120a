"""The simulator as pages, programs and tests meet it: verbs go in, and the truth comes out."""
