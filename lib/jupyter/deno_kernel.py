"""Starts Deno's kernel, and gets each cell's outputs from it whole.

Deno 2.9.6 may report a cell as done before it has sent the cell's result, and Jupyter's clients
then lose that result. So each cell is followed by a marker, which leaves the kernel by the same
queue: whatever arrives before the marker is that cell's.

As a script, it runs a notebook up to its first error: deno_kernel.py SOURCE TARGET.
"""

import signal
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from queue import Empty

import nbformat
from jupyter_client.manager import start_new_kernel

KERNEL_NAME = "deno-direct"
MARKER = "application/x-end-of-cell"
SEND_MARKER = f'await Deno.jupyter.display({{ "{MARKER}": "" }}, {{ raw: true }})'
OUTPUT_TYPES = ("execute_result", "display_data", "stream", "error")
MAX_SILENT_SECONDS = 600


class KernelLost(Exception):
    pass


class DenoKernel:
    def __init__(self, folder, max_silent_seconds=None):
        self.max_silent_seconds = max_silent_seconds
        self.manager, self.client = start_new_kernel(
            kernel_name=KERNEL_NAME, cwd=folder, startup_timeout=120
        )

    def start(self, code, allow_stdin=False):
        self.client.execute(code, allow_stdin=allow_stdin, stop_on_error=False)
        self.client.execute(SEND_MARKER, store_history=False)

    def messages(self):
        """What the cell that was started sends, up to its marker."""
        while MARKER not in (message := self._next_message())["content"].get("data", {}):
            yield message

    def _next_message(self):
        for seconds in count():
            try:
                return self.client.get_iopub_msg(timeout=1)
            except Empty:
                if self.client.stdin_channel.msg_ready():
                    return self.client.get_stdin_msg()
                if not self.manager.is_alive():
                    raise KernelLost("the kernel died") from None
                if seconds == self.max_silent_seconds:
                    raise KernelLost(f"a cell was silent for {seconds} seconds") from None

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)


def run_notebook(source, target):
    notebook = nbformat.read(source, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # Exiting, unlike being killed, takes the kernel down too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("interrupted"))
    with closing(DenoKernel(str(Path(source).parent), MAX_SILENT_SECONDS)) as deno:
        for count, cell in enumerate(cells, start=1):
            deno.start(cell.source)
            cell.execution_count = count
            cell.outputs = [
                nbformat.v4.output_from_msg(message)
                for message in deno.messages()
                if message["msg_type"] in OUTPUT_TYPES
            ]
            if any(output.output_type == "error" for output in cell.outputs):
                break
    nbformat.write(notebook, target)


if __name__ == "__main__":
    try:
        run_notebook(*sys.argv[1:])
    except KernelLost as error:
        sys.exit(str(error))
