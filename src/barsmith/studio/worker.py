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

from barsmith.studio.jobs import Event, Job, JobContext
from barsmith.studio.requests import JobRequest
from barsmith.studio.wording import page_message
from barsmith.utils.errors import UserError
from barsmith.utils.process import tune_process

Command = tuple[Job, JobRequest] | None  # a new job, or None for more of the present one


class Worker:
    def __init__(self, context: JobContext) -> None:
        self._context = replace(context)  # without what it has loaded
        self._process: BaseProcess | None = None
        self._lock = asyncio.Lock()
        # With one thread, a stopped job's last event is read before the next job is sent.
        self._exchanges = ThreadPoolExecutor(1)

    async def run(self, job: Job, job_request: JobRequest) -> AsyncGenerator[Event]:
        """The job's events. It goes on only while they are asked for."""
        async with self._lock:
            event = await self._send((job, job_request))
            while event is not None:
                yield event
                event = None if "error" in event else await self._send(None)

    async def close(self) -> None:
        self._exchanges.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()

    async def _send(self, command: Command) -> Event | None:
        return await asyncio.wrap_future(self._exchanges.submit(self._exchange, command))

    def _exchange(self, command: Command) -> Event | None:
        if command and not (self._process and self._process.is_alive()):
            self._start()
        try:
            self._pipe.send(command)
            event: Event | None = self._pipe.recv()
        except (EOFError, OSError):
            self._process = None
            return {"error": "the model stopped unexpectedly; see the terminal, and try again"}
        return event

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        with theirs:
            process = spawn.Process(target=_work, args=(theirs, self._context), daemon=True)
            process.start()
        self._process = process


def _work(pipe: Connection, context: JobContext) -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends this
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed process leaks
    events: Iterator[Event] = iter(())
    with suppress(EOFError, ConnectionError):
        while True:
            if command := pipe.recv():
                job, job_request = command
                events = job(job_request, context)
            try:
                pipe.send(next(events, None))
            except UserError as error:
                pipe.send({"error": page_message(error)})
