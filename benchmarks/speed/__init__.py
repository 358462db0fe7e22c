"""`make bench`: what each feature costs, beside the bare analyzer or a peer. Linux only."""
