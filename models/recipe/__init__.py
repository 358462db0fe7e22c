"""How the bundled models are made. `models/README.md` says how to run it."""
