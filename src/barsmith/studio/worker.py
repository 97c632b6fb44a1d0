"""Runs the models, one job at a time, in a process of their own.

In a thread, they would hold the interpreter's lock against the analysis of each keystroke.
"""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from tqdm import tqdm

from barsmith.studio.jobs import Bench, Event, Job
from barsmith.studio.requests import Ask
from barsmith.utils.errors import UserError

Order = tuple[Job, Ask] | None  # a new job, or None for more of the present one


class Worker:
    def __init__(self, bench: Bench) -> None:
        self._bench = replace(bench)  # without what it has loaded
        self._process: BaseProcess | None = None
        self._turn = asyncio.Lock()
        # With one thread, a stopped job's last answer is read before the next job's order is sent.
        self._courier = ThreadPoolExecutor(1)

    async def run(self, job: Job, ask: Ask) -> AsyncGenerator[Event]:
        """The job's events. It goes on only while they are asked for."""
        async with self._turn:
            event = await self._send((job, ask))
            while event is not None:
                yield event
                event = None if "error" in event else await self._send(None)

    async def close(self) -> None:
        self._courier.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()

    async def _send(self, order: Order) -> Event | None:
        return await asyncio.wrap_future(self._courier.submit(self._exchange, order))

    def _exchange(self, order: Order) -> Event | None:
        if order and not (self._process and self._process.is_alive()):
            self._start()
        try:
            self._pipe.send(order)
            event: Event | None = self._pipe.recv()
        except (EOFError, OSError):
            self._process = None
            return {"error": "the model stopped unexpectedly; see the terminal, and try again"}
        return event

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=(theirs, self._bench), daemon=True)
            process.start()
        self._process = process


def _work(pipe: Connection, bench: Bench) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends this
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed process leaks
    events: Iterator[Event] = iter(())
    with suppress(EOFError, ConnectionError):
        while True:
            if order := pipe.recv():
                job, ask = order
                events = job(ask, bench)
            try:
                pipe.send(next(events, None))
            except UserError as error:
                pipe.send({"error": str(error)})
