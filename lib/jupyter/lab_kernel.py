"""The kernel that JupyterLab talks to. It hands each cell to Deno's, and stops at an error.

Deno 2.9.6 runs the cells that are waiting even after one has failed, so Run All would draw them
from the variables of an earlier run. The base class here drops them, as Python's kernel does.
"""

import os

from deno_kernel import OUTPUT_TYPES, DenoKernel, KernelLost
from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

RELAYED_TYPES = (*OUTPUT_TYPES, "update_display_data", "clear_output")


class LabKernel(Kernel):
    implementation = "bncc-benchmark"
    implementation_version = "1"
    banner = "Deno"
    language_info = {
        "name": "typescript",
        "file_extension": ".ts",
        "mimetype": "text/x.typescript",
        "codemirror_mode": "typescript",
        "pygments_lexer": "typescript",
    }

    def __init__(self, **options):
        super().__init__(**options)
        self.deno = DenoKernel(os.getcwd())

    async def do_execute(self, code, silent, *_, allow_stdin=False, **__):
        self._allow_stdin = allow_stdin
        try:
            error = self._run(code, allow_stdin)
        except (KeyboardInterrupt, KernelLost) as cause:
            # A cell that is waiting or looping can be stopped only with its process.
            self.deno.close()
            self.deno = DenoKernel(os.getcwd())
            reason = f"{str(cause) or 'interrupted'}. Its variables are gone: run the cells again"
            error = {"ename": "Stopped", "evalue": reason, "traceback": [f"Stopped: {reason}"]}
            self.send_response(self.iopub_socket, "error", error)
        reply = {"status": "ok", "execution_count": self.execution_count, "user_expressions": {}}
        return {**reply, **error, "status": "error"} if error else reply

    def _run(self, code, allow_stdin):
        error = None
        self.deno.start(code, allow_stdin)
        for message in self.deno.messages():
            kind, content = message["msg_type"], message["content"]
            if kind == "input_request":
                self.deno.client.input(self.raw_input(content["prompt"]))
            if kind == "execute_result":
                content["execution_count"] = self.execution_count
            if kind == "error":
                error = content
            if kind in RELAYED_TYPES:
                self.send_response(self.iopub_socket, kind, content)
        return error

    async def do_complete(self, code, cursor_pos):
        return self.deno.client.complete(code, cursor_pos, reply=True, timeout=30)["content"]

    async def do_shutdown(self, restart):
        self.deno.close()
        return {"status": "ok", "restart": restart}


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=LabKernel)
