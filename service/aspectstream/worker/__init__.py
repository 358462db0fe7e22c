"""The worker: reviews in from Kafka, and results or dead letters out."""
