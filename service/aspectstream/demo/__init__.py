"""The demo: sample reviews through the real worker, alerts and dashboard, on an embedded broker."""
