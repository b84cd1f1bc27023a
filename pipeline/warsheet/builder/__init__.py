"""Runs the stages: one input, all inputs, and the cache between builds."""
