"""The settings of `aspectstream dashboard`."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from aspectstream.alerts.settings import ALERTS, ALERTS_GROUP, AlertsTopic
from aspectstream.kafka.settings import ANALYSES, AnalysesTopic
from aspectstream.settings import Secret


class DashboardSettings(Struct, frozen=True, kw_only=True):
    """Dashboard"""

    host: Annotated[
        str, Meta(min_length=1, description="The address to listen on. Off loopback, a password or a proxy is needed.")
    ] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535, description="The port to listen on; 0 takes a free one.")] = 8080
    password: Annotated[Secret | None, Meta(description="Ask visitors for this password, with any user name.")] = None
    password_file: Annotated[Path | None, Meta(description="A file that holds that password.")] = None
    behind_proxy: Annotated[
        bool, Meta(description="A proxy in front decides who gets in, so listen off loopback without a password.")
    ] = False
    allowed_host: Annotated[
        tuple[Annotated[str, Meta(pattern=r"^[A-Za-z0-9._-]+$")], ...],
        Meta(
            description="A host name that visitors use, without scheme or port. With no password, other names than "
            "these and localhost are refused.",
            extra={"metavar": "NAME"},
        ),
    ] = ()
    analyses_topic: AnalysesTopic = ANALYSES
    alerts_topic: AlertsTopic = ALERTS
    alerts_group: Annotated[
        str, Meta(min_length=1, description="The --group of `alerts`. The page tells when it does not keep up.")
    ] = ALERTS_GROUP
    max_store_bytes: Annotated[
        int, Meta(ge=1_000_000, description="Most bytes of reviews and alerts to hold. The oldest make room.")
    ] = 128_000_000
    max_request_bytes: Annotated[int, Meta(ge=1, description="Most bytes in one POST /analyze.")] = 2_000_000
    max_request_reviews: Annotated[int, Meta(ge=1, description="Most reviews in one POST /analyze.")] = 1_000
