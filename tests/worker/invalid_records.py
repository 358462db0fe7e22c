"""Values that no model gets to see, each with the reason that its dead letter must give."""

from tests.worker.pipeline import review

INVALID_RECORDS = [
    ("not_utf8", b'{"text": "caf\xe9"}'),
    ("invalid_json", b'{"text": "cut sh'),
    ("invalid_json", b""),
    ("unsupported_format", b"\0\0\0\0\7\x0cavro!"),
    ("not_an_object", b'["a list"]'),
    ("too_deep", b'{"text": "a", "meta": ' + b'{"a":' * 40 + b"1" + b"}" * 41),
    ("missing_text", b'{"id": "x"}'),
    ("invalid_field", b'{"text": ["a list"]}'),
    ("text_too_long", review("x", "a" * 50_001)),
    ("id_too_long", review("x" * 257)),
    ("entity_too_long", review("x", entity="e" * 257)),
    ("domain_too_long", review("x", domain="d" * 257)),
    ("meta_too_large", review("x", meta={"a": "b" * 17_000})),
    ("unknown_domain", review("x", domain="no-such-domain")),
]
