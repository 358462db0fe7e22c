"""Alerts on complaint spikes and critical reviews. `monitor` decides, `worker` runs it on Kafka, `notifier` pages."""
