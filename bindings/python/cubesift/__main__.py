"""The command `cubesift`."""

import sys

from . import _core


def main() -> None:
    """Runs the command on this process's arguments, and exits with its status."""
    sys.exit(_core.main([sys.executable, "-m", "cubesift"], sys.argv[1:]))


if __name__ == "__main__":
    main()
