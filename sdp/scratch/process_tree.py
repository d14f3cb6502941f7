"""Ending a process together with all that it started."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _SET_QUOTA_AND_TERMINATE = 0x0101

    @contextmanager
    def ended_with_all_it_started(process: "subprocess.Popen[bytes]", folder: Path) -> Iterator[None]:
        """Puts the process into a job, which its children join even where their parent ends."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        member = HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid))
        kernel.AssignProcessToJobObject(job, member)
        try:
            yield
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(member)
            kernel.CloseHandle(job)
            process.kill()
            process.wait()

else:
    import signal

    import psutil

    @contextmanager
    def ended_with_all_it_started(process: "subprocess.Popen[bytes]", folder: Path) -> Iterator[None]:
        """Ends the process's group and its descendants. A daemon, in neither, is known by its folder."""
        leader = psutil.Process(process.pid)
        try:
            yield
        finally:
            started = [one for one in psutil.process_iter() if _stands_in(one, folder)]
            with suppress(psutil.Error):
                started += leader.children(recursive=True)
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            for one in started:
                with suppress(psutil.Error):
                    one.kill()
            process.wait()

    def _stands_in(process: psutil.Process, folder: Path) -> bool:
        """Whether it works in the folder. One with a terminal is the user's, who came to look."""
        with suppress(psutil.Error):
            return Path(process.cwd()).is_relative_to(folder) and not process.terminal()
        return False
