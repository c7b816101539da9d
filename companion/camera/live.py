"""The camera's process: opens the camera, and hands its frames and the table's orders to an `Observer`."""

import contextlib
import os
import queue
import threading
import time
from typing import Any

from companion.base.child import Link
from companion.camera.messages import StandIn, Steer
from hardware.cameras import CameraError, Source, open_camera


def as_child(table: Link) -> None:
    source: Source | StandIn = table.recv()
    orders: queue.SimpleQueue[tuple[float, Any]] = queue.SimpleQueue()

    def listen() -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                order = table.recv()
                orders.put((time.monotonic(), order))
        os._exit(0)  # The table has gone, and the main thread may be hanging in the driver.

    threading.Thread(target=listen, daemon=True).start()
    try:
        camera = open_camera(source) if isinstance(source, Source) else source.open()
        from companion.camera.observer import Observer  # Only now, since a box with no camera retries often.

        observer = Observer(
            camera, table.send, recorded=isinstance(source, Source) and source.kind == "video"
        )
        while True:
            image = camera.read()
            taken, outdated = time.monotonic(), False
            while not orders.empty():
                given, order = orders.get()
                if isinstance(order, Steer) and not isinstance(source, Source):
                    source.steer(order.order)
                    outdated = True
                else:
                    observer.obey(order, given)
            if not outdated:
                observer.see(image, taken)
    except CameraError as error:
        table.send(error)
