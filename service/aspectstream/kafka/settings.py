"""The settings of commands that speak to Kafka."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from aspectstream.settings import Secret

REVIEWS = "reviews"
ANALYSES = "review-analyses"
ASPECTS = "review-aspects"
DEAD_LETTERS = "reviews-dead-letter"
GROUP = "aspectstream"

TopicName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9._-]{1,249}$", extra={"metavar": "TOPIC"})]
AnalysesTopic = Annotated[TopicName, Meta(description="The topic of analyses, one for each review.")]
DeadLetterTopic = Annotated[TopicName, Meta(description="The topic of records that could not be analyzed.")]
GroupName = Annotated[str, Meta(min_length=1, description="The consumer group. Workers of one group share the work.")]

_ADDRESS = re.compile(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+):(\d{1,5})")


class KafkaSettings(Struct, frozen=True, kw_only=True):
    """Connection to Kafka"""

    broker: Annotated[
        str, Meta(description="HOST:PORT of a broker, or several with commas.", extra={"metavar": "HOST:PORT"})
    ] = "127.0.0.1:9092"
    connect_timeout: Annotated[float, Meta(gt=0, description="Seconds to keep trying a broker at the start.")] = 10
    tls: Annotated[bool, Meta(description="Connect with TLS, verifying the broker. Any TLS file implies it.")] = False
    tls_ca_file: Annotated[Path | None, Meta(description="PEM certificates to trust, in place of the system's.")] = None
    tls_cert_file: Annotated[Path | None, Meta(description="Our PEM certificate, for mutual TLS.")] = None
    tls_key_file: Annotated[Path | None, Meta(description="Its PEM key, unless that is in the same file.")] = None
    tls_key_password: Annotated[Secret | None, Meta(description="The password of an encrypted key.")] = None
    tls_key_password_file: Annotated[Path | None, Meta(description="A file that holds that password.")] = None
    sasl_mechanism: Annotated[
        Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None, Meta(description="Log in with this mechanism.")
    ] = None
    sasl_username: Annotated[str | None, Meta(description="The user to log in as.")] = None
    sasl_password: Annotated[Secret | None, Meta(description="The user's password.")] = None
    sasl_password_file: Annotated[Path | None, Meta(description="A file that holds the user's password.")] = None

    def __post_init__(self) -> None:
        for address in self.addresses:
            match = _ADDRESS.fullmatch(address)
            if not match or not 0 < int(match[2]) < 65536:
                # The value is not repeated, since a URL may hold a password.
                raise ValueError("--broker must be HOST:PORT, or several with commas between them")
        if self.tls_key_file and not self.tls_cert_file:
            raise ValueError("--tls-key-file needs --tls-cert-file")
        login = (self.sasl_mechanism, self.sasl_username, self.sasl_password or self.sasl_password_file)
        if any(login) and not all(login):
            raise ValueError(
                "SASL needs --sasl-mechanism, --sasl-username and a password "
                "(--sasl-password-file or ASPECTSTREAM_SASL_PASSWORD)"
            )

    @property
    def addresses(self) -> list[str]:
        return [address.strip() for address in self.broker.split(",")]

    @property
    def uses_tls(self) -> bool:
        return bool(self.tls or self.tls_ca_file or self.tls_cert_file)


class NewTopicSettings(Struct, frozen=True, kw_only=True):
    """Topics that have to be created"""

    partitions: Annotated[int, Meta(ge=1, description="Partitions of a new topic.")] = 6
    replication_factor: Annotated[
        Annotated[int, Meta(ge=1, le=32767)] | None,
        Meta(description="Replicas of a new topic. By default the broker's choice."),
    ] = None


class GroupSettings(Struct, frozen=True, kw_only=True):
    """Consumer group"""

    group: GroupName = GROUP
    start: Annotated[
        str, Meta(description="Where a new group starts: earliest, latest or an ISO 8601 time (UTC unless it says).")
    ] = "earliest"
    session_timeout: Annotated[
        float, Meta(ge=0.5, description="Seconds of silence after which a worker's partitions go to the others.")
    ] = 15
    transaction_timeout: Annotated[
        float, Meta(ge=1, description="Seconds after which the broker aborts the transaction of a dead worker.")
    ] = 15
    stall_timeout: Annotated[
        float, Meta(ge=1, description="Seconds without progress, while there is work and a broker, before giving up.")
    ] = 300

    def __post_init__(self) -> None:
        self.start_time()

    def start_time(self) -> datetime | None:
        if self.start in ("earliest", "latest"):
            return None
        try:
            time = datetime.fromisoformat(self.start)
        except ValueError:
            raise ValueError(f"--start must be earliest, latest or an ISO 8601 time, not {self.start!r}") from None
        return time if time.tzinfo else time.replace(tzinfo=UTC)


class MetricsSettings(Struct, frozen=True, kw_only=True):
    """Metrics and probes"""

    metrics_host: Annotated[str, Meta(description="The address that serves metrics and probes.")] = "127.0.0.1"
    metrics_port: Annotated[
        int, Meta(ge=0, le=65535, description="The port of /metrics, /healthz and /readyz; 0 takes a free one.")
    ] = 9464
