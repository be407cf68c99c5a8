"""Which variables a cell of TypeScript sets at its top level."""

import re

TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"""
    r"|[\w$]+|[=!<>]=+|=>|\.\.\.|\S"
)
NAME = re.compile(r"(?!\d)[\w$]+")
KEYWORDS = ("const", "let", "var")
DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def variables_of(code):
    """Each name, with the keyword that declares it, or none if it is only assigned."""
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
