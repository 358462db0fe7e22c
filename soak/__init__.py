"""Breaks things around running workers, then compares what went in with what came out.

Nothing here imports aspectstream: the workers are child processes, and the Kafka client is a different one.
"""
