import asyncio

from realtime.outlet import Closing, Outlet


def test_a_socket_that_stops_reading_holds_a_bounded_queue_and_is_closed():
    async def scenario():
        reading, closed, received = asyncio.Event(), asyncio.Event(), []

        async def send(message):
            await reading.wait()
            received.append(message)
            if message["type"] == "websocket.close":
                closed.set()

        outlet = Outlet(send)
        for number in range(10_000):
            outlet.send(str(number))
        reading.set()
        await closed.wait()
        return received

    *texts, closing = asyncio.run(scenario())
    assert (len(texts), closing["code"]) == (256, Closing.TOO_SLOW)
