"""Runs a notebook on the Deno kernel, up to its first error: execute.py SOURCE TARGET.

Deno 2.9.6 may report a cell as done before it has sent the cell's result, and `jupyter execute`
then loses that result. So each cell is followed by a marker, which leaves the kernel by the same
queue: whatever arrives before the marker is that cell's.
"""

import signal
import sys
from pathlib import Path
from queue import Empty

import nbformat
from jupyter_client.manager import start_new_kernel

MARKER = "application/x-end-of-cell"
SEND_MARKER = f'await Deno.jupyter.display({{ "{MARKER}": "" }}, {{ raw: true }})'
OUTPUT_TYPES = ("execute_result", "display_data", "stream", "error")
MAX_SILENT_SECONDS = 600


def next_message(kernel, client):
    for _ in range(MAX_SILENT_SECONDS):
        try:
            return client.get_iopub_msg(timeout=1)
        except Empty:
            if not kernel.is_alive():
                sys.exit("the kernel died")
    sys.exit(f"a cell was silent for {MAX_SILENT_SECONDS} seconds")


def outputs_of(code, kernel, client):
    client.execute(code, allow_stdin=False, stop_on_error=False)
    client.execute(SEND_MARKER, store_history=False)
    while True:
        message = next_message(kernel, client)
        if MARKER in message["content"].get("data", {}):
            return
        if message["msg_type"] in OUTPUT_TYPES:
            yield nbformat.v4.output_from_msg(message)


def main(source, target):
    notebook = nbformat.read(source, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # Exiting, unlike being killed, takes the kernel down too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("interrupted"))
    folder = str(Path(source).parent)
    kernel, client = start_new_kernel(kernel_name="deno", cwd=folder, startup_timeout=120)
    try:
        for count, cell in enumerate(cells, start=1):
            cell.execution_count = count
            cell.outputs = list(outputs_of(cell.source, kernel, client))
            if any(output.output_type == "error" for output in cell.outputs):
                break
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    nbformat.write(notebook, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
