"""The command, and a real Dask cluster on loopback."""

import io
import json
import logging
import os
import subprocess
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

import blick
from blick.cli import main

# Whatever folder a process starts in, it must find the blick that is being tested.
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(blick.__file__).parents[1])}


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait


@pytest.fixture(scope="session")
def start():
    def start_command(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = [sys.executable, "-m", "blick", *map(str, arguments)]
        return subprocess.Popen(command, env=ENVIRONMENT, **pipes, **options)

    return start_command


@pytest.fixture(scope="session")
def command():
    """In this process, which saves importing blick again. It gives the output and the messages."""

    def run(*arguments, status=0, cwd="."):
        with (
            chdir(cwd),
            redirect_stdout(io.StringIO()) as output,
            redirect_stderr(io.StringIO()) as messages,
            patch.object(sys, "argv", ["blick", *map(str, arguments)]),
            patch.object(logging.root, "handlers", []),
            pytest.raises(SystemExit) as ended,
        ):
            main()
        assert ended.value.code == status, messages.getvalue()
        return output.getvalue(), messages.getvalue()

    return run


@pytest.fixture
def cluster(tmp_path_factory, wait_for):
    """The scheduler's address, a client, and the processes: the scheduler and its two workers.

    They start in an empty folder, where no relative path of a test means anything.
    """
    distributed = pytest.importorskip("distributed")
    folder, processes = tmp_path_factory.mktemp("cluster"), []
    found = folder / "scheduler.json"

    def dask(*arguments):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *loopback, "--scheduler-file", found]
        processes.append(subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stderr=subprocess.DEVNULL))

    try:
        dask("scheduler", "--port", "0")
        for name in ("1", "2"):
            dask("worker", "--nthreads", "1", "--no-nanny", "--name", name, "--local-directory", folder)
        wait_for(lambda: found.exists() and found.read_text().rstrip().endswith("}"))
        address = json.loads(found.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, client, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()
