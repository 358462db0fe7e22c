asyncapi: 3.0.0
info:
  title: aspectstream
  version: 0.1.0
  description: Aspect-based sentiment for streams of reviews. Each topic's name is a setting.
defaultContentType: application/json
servers:
  default:
    host: 127.0.0.1:9092
    protocol: kafka
channels:
  reviews:
    address: reviews
    messages:
      Review:
        name: Review
        summary: What a customer wrote. The same `id` again is an edit.
        payload:
          $ref: ./review.json
        bindings:
          kafka:
            key:
              type: string
              description: Free, unless --id-field or another field names @key.
  review-analyses:
    address: review-analyses
    messages:
      Analysis:
        name: Analysis
        summary: Everything found in one review. The last one of a `review_id` replaces the others.
        payload:
          $ref: ./analysis.json
        bindings:
          kafka:
            key:
              type: string
              description: The entity, else the domain.
  review-aspects:
    address: review-aspects
    messages:
      OpinionEvent:
        name: OpinionEvent
        summary: One opinion, with the fields of its review beside its own.
        payload:
          $ref: ./opinion.json
        bindings:
          kafka:
            key:
              type: string
              description: The entity, else the domain.
  reviews-dead-letter:
    address: reviews-dead-letter
    messages:
      DeadLetter:
        name: DeadLetter
        summary: A record that could not be analyzed, with its key, value and headers untouched.
        contentType: application/octet-stream
        headers:
          type: object
          properties:
            aspectstream.error.reason:
              type: string
              description: A short code for the cause.
            aspectstream.error.message:
              type: string
              description: The cause in words. It never quotes the review.
            aspectstream.error.topic:
              type: string
              description: The original's topic.
            aspectstream.error.partition:
              type: string
              description: The original's partition.
            aspectstream.error.offset:
              type: string
              description: The original's offset.
            aspectstream.error.timestamp:
              type: string
              description: The original's timestamp, in epoch milliseconds.
            aspectstream.error.value_omitted:
              type: string
              description: Present when the value was too large for this topic.
  review-alerts:
    address: review-alerts
    messages:
      Alert:
        name: Alert
        summary: Complaints about one theme of an entity have risen, or one review needs a person at once.
        payload:
          $ref: ./alert.json
        bindings:
          kafka:
            key:
              type: string
              description: The entity, else the domain.
operations:
  serve-receive-reviews:
    action: receive
    channel:
      $ref: '#/channels/reviews'
  serve-send-review-analyses:
    action: send
    channel:
      $ref: '#/channels/review-analyses'
  serve-send-review-aspects:
    action: send
    channel:
      $ref: '#/channels/review-aspects'
  serve-send-reviews-dead-letter:
    action: send
    channel:
      $ref: '#/channels/reviews-dead-letter'
  alerts-receive-review-analyses:
    action: receive
    channel:
      $ref: '#/channels/review-analyses'
  alerts-send-review-alerts:
    action: send
    channel:
      $ref: '#/channels/review-alerts'
