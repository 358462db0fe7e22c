"""The dashboard: a live page over the analyses and the alerts, and `POST /analyze`."""
