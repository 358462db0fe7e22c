"""The settings of `demo`."""

from typing import Annotated

from msgspec import Meta, Struct


class DemoSettings(Struct, frozen=True, kw_only=True):
    """Demo"""

    exit: Annotated[bool, Meta(description="End once the sample reviews are through.")] = False
    speed: Annotated[float, Meta(gt=0, description="How many times faster than usual the reviews arrive.")] = 1
    port: Annotated[int, Meta(ge=0, le=65535, description="The dashboard's port on 127.0.0.1; 0 takes a free one.")] = 0
