"""The kernel that JupyterLab talks to. It hands each cell to Deno's, and stops at an error.

A cell that fails, or is dropped after a failure, would leave the variables of its earlier run for
the next ones to show. So it loses them, and no timing can put old data under a new name.
"""

import os
import re
from datetime import timedelta

from deno_kernel import OUTPUT_TYPES, DenoKernel, KernelLost
from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

RELAYED_TYPES = (*OUTPUT_TYPES, "update_display_data", "clear_output")

# By the browser's clock. Run All sends its cells this close together, however late they arrive.
SAME_RUN = timedelta(seconds=1)

LOST_VALUE = """new Proxy(() => {}, new Proxy({}, { get: () => () => {
  throw new ReferenceError("%s has no value: its cell did not finish. Run that cell again");
} }))"""

TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"""
    r"|[\w$]+|[=!<>]=+|=>|\.\.\.|\S"
)
NAME = re.compile(r"(?!\d)[\w$]+")
KEYWORDS = ("const", "let", "var")
DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def variables_of(code):
    """Each name that a cell sets at its top level, with its keyword, or none if only assigned."""
    # Starting anew at each declaration, a stray bracket in a regular expression hides no other.
    for part in re.split(r"^(?=(?:const|let|var)\b)", code, flags=re.MULTILINE):
        tokens = [token for token in TOKEN.findall(part) if token[:2] not in ("//", "/*")]
        depth, keyword, is_binding = 0, "", False
        for before, token, after in zip([";", *tokens], tokens, [*tokens[1:], ";"]):
            depth += DEPTHS.get(token, 0)
            if depth == 0 and token in KEYWORDS:
                keyword, is_binding = token, True
            elif depth == 0 and token in (",", "=", ":", ";"):
                is_binding = token == "," and keyword != ""
            elif not NAME.fullmatch(token) or before in (".", "="):
                continue
            elif is_binding and (after in ("=", ",", ";", "}", "]") or (depth, after) == (0, ":")):
                yield keyword, token
            elif (depth, after) == (0, "=") and before != ":":
                yield "", token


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
        self.last_sent = None
        self.has_failed = False

    async def execute_request(self, stream, ident, parent):
        sent = parent["header"]["date"]
        # The base class drops only the cells that have arrived by the time of the error.
        if self.has_failed and abs(sent - self.last_sent) < SAME_RUN:
            return self._send_abort_reply(stream, parent, ident)
        self.last_sent = sent
        await super().execute_request(stream, ident, parent)

    def _send_abort_reply(self, stream, msg, idents):
        self.last_sent = msg["header"]["date"]
        self._forget(msg["content"]["code"])
        super()._send_abort_reply(stream, msg, idents)

    def _forget(self, code):
        # One at a time, since Deno refuses a name that another keyword declared.
        for keyword, name in set(variables_of(code)):
            self.deno.start(f"{keyword} {name} = {LOST_VALUE % name}; undefined")
            list(self.deno.messages())

    async def do_execute(self, code, silent, *_, allow_stdin=False, **__):
        self._allow_stdin = allow_stdin
        try:
            error = self._run(code, allow_stdin)
            if error:
                self._forget(code)
        except (KeyboardInterrupt, KernelLost) as cause:
            # Deno's own interrupt cannot end a cell that has awaited anything.
            self.deno.close()
            self.deno = DenoKernel(os.getcwd())
            reason = f"{str(cause) or 'interrupted'}. Its variables are gone: run the cells again"
            error = {"ename": "Stopped", "evalue": reason, "traceback": [f"Stopped: {reason}"]}
            self.send_response(self.iopub_socket, "error", error)
        self.has_failed = error is not None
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
