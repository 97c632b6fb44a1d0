"""How a command or a stage ends."""

import os
import sys
from collections.abc import Callable

from barsmith.utils.errors import UserError
from barsmith.utils.terminal import printable


def exit_status(job: Callable[[], None]) -> int:
    """Run `job`. A user's mistake becomes one line and status 2."""
    try:
        job()
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has left; Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        print(f"barsmith: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
