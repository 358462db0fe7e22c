"""Agents written as Faust's documentation suggests, with its defaults: `stock_faust BROKER GROUP [SESSION_TIMEOUT]`.

Each reads the topic GROUP-NAME and prints what it gets.
"""

import asyncio
import sys

import faust


async def main(broker, group, session_timeout=60):
    app = faust.App(
        group,
        broker=f"kafka://{broker}",
        web_enabled=False,
        topic_disable_leader=True,
        broker_commit_interval=0.3,
        stream_recovery_delay=0.1,
        broker_session_timeout=float(session_timeout),
        broker_request_timeout=float(session_timeout) + 30,
    )

    @app.agent(app.topic(f"{group}-raising", value_serializer="raw"))
    async def raising(stream):
        async for value in stream:
            raise ValueError(value)

    @app.agent(app.topic(f"{group}-refused", value_serializer="raw"))
    async def refused(stream):
        async for value in stream:
            await app.send(f"{group}-small", value=value * 1000, value_serializer="raw")

    @app.agent(app.topic(f"{group}-malformed"))
    async def malformed(stream):
        async for values in stream.take(10, within=0.1):
            print("malformed", *values, flush=True)

    @app.agent(app.topic(f"{group}-gaps", value_serializer="raw"))
    async def gaps(stream):
        async for value in stream:
            print("gaps", value.decode(), flush=True)

    await app.start()
    await app.wait_until_stopped()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
