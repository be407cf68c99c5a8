"""Runs a notebook on the Deno kernel, up to its first error: execute.py SOURCE TARGET."""

import signal
import sys
from contextlib import closing
from pathlib import Path

import nbformat
from deno_kernel import OUTPUT_TYPES, DenoKernel, KernelLost

MAX_SILENT_SECONDS = 600


def main(source, target):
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
        main(*sys.argv[1:])
    except KernelLost as error:
        sys.exit(str(error))
