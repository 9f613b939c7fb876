"""The exceptions, which carry what the command line would print."""

import json
from dataclasses import dataclass


class Error(Exception):
    """Any failure. It prints as on the command line, with the place and the likely fix."""

    kind: str = "internal"
    """As under `--json`, such as `syntax` or `twisted-corner`."""
    message: str = ""
    """The fault in one sentence."""
    help: tuple[str, ...] = ()
    """The likely fixes."""
    line: int | None = None
    column: int | None = None
    """Where in a text it lies, from 1."""


class InputError(Error, ValueError):
    """A text cannot be read, or asks for something that has no meaning."""


class NotAMemberError(Error, ValueError):
    """The moves cannot make this state, or the group lacks this element."""


class LimitError(Error):
    """A limit of time, memory or size was reached."""


class FileError(Error, OSError):
    """A file cannot be read."""


@dataclass(frozen=True)
class Repair:
    """A change that makes a cube solvable. It is a guess, until the real cube confirms it."""

    description: str
    stickers: str
    facelets: tuple[str, ...]
    likelihood: float


class ImpossibleCubeError(NotAMemberError):
    """No cube has these colours, or no turns can solve it.

    >>> try:
    ...     check("UUUUUUUFU RRRRRRRRR FUFFFFFFF DDDDDDDDD LLLLLLLLL BBBBBBBBB")
    ... except ImpossibleCubeError as error:
    ...     error.kind, error.law, error.repairs[0].facelets
    ('flipped-edge', 'every turn flips an even number of edges', ('U8', 'F2'))
    """

    law: str | None = None
    """The law of the cube's group that it breaks."""
    facelets: tuple[str, ...] = ()
    """The stickers at fault, such as `R2`."""
    repairs: tuple[Repair, ...] = ()
    """The likeliest first."""
    fitting: int = 0
    """How many repairs fit, listed or not."""
    telling: str | None = None
    """The sticker of the real cube whose colour would rule out most of them."""


_KINDS: dict[str, type[Error]] = {
    "syntax": InputError,
    "not-a-member": NotAMemberError,
    "limit": LimitError,
    "io": FileError,
    "internal": Error,
    "interrupted": Error,
}


def _input_error(message: str) -> Error:
    return _from_reply(json.dumps({"kind": "syntax", "message": message}), message)


def _from_reply(reply: str, text: str) -> Error:
    """The exception for an `error` object of the JSON. The compiled module calls this."""
    fields = json.loads(reply)
    error = _KINDS.get(fields["kind"], ImpossibleCubeError)(text.strip().removeprefix("error: "))
    error.kind, error.message, error.help = (
        fields["kind"],
        fields["message"],
        tuple(fields.get("help", ())),
    )
    error.line, error.column = fields.get("line"), fields.get("column")
    if isinstance(error, ImpossibleCubeError):
        error.law, error.facelets = fields.get("law"), tuple(fields.get("facelets", ()))
        error.fitting, error.telling = fields.get("fitting", 0), fields.get("telling")
        error.repairs = tuple(
            Repair(
                each["description"], each["stickers"], tuple(each["facelets"]), each["likelihood"]
            )
            for each in fields.get("repairs", ())
        )
    return error
