"""Notices between processes, over the channel layer. A notice names topics and carries no data."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from uuid import uuid4

from channels.layers import get_channel_layer
from redis import RedisError

from realtime.feed import Topic

logger = logging.getLogger(__name__)

_GROUP = "kareta.changes"
_THIS_PROCESS = uuid4().hex


async def publish(topics: Iterable[Topic]) -> None:
    """A notice that cannot be sent is dropped: each process also checks the database itself."""
    notice = {"type": "changed", "from": _THIS_PROCESS, "topics": [list(each) for each in topics]}
    try:
        async with asyncio.timeout(2):
            await get_channel_layer().group_send(_GROUP, notice)
    except (RedisError, OSError) as error:
        logger.warning("Could not tell the other processes of a change: %r", error)


async def listen(on_change: Callable[[Iterable[Topic]], None]) -> None:
    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(_GROUP, channel)
            while True:
                notice = await layer.receive(channel)
                if notice["from"] != _THIS_PROCESS:
                    on_change(Topic(*topic) for topic in notice["topics"])
        except (RedisError, OSError) as error:
            logger.warning("Cannot hear the other processes: %r", error)
            await layer.flush()
            await asyncio.sleep(2)
