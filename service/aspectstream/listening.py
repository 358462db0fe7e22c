"""Serves an aiohttp application, or says in one line why it cannot."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from aspectstream.errors import UserError

_LOCAL_ADDRESS_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, port_flag: str) -> AsyncIterator[str]:
    """Gives the address to open on this machine, without a trailing slash. Requests are not logged."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, handler_cancellation=True)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise UserError(f"cannot listen on {host}:{port}: {cause}; see {port_flag}") from None
        address, port = runner.addresses[0][:2]
        address = _LOCAL_ADDRESS_OF.get(address, address)
        yield f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    finally:
        await runner.cleanup()
