"""Jobs for worker processes, which must be able to import them."""

import logging
import os
import time

from treille.errors import InputError


def halfway(advance):
    advance(0.5)
    logging.getLogger("treille.fca").warning("%d concepts", 3)
    return os.getpid()


def refuse(advance):
    raise InputError("mine.tsv", "mend it.", 7)


def die(advance):
    os._exit(9)


def meet(mine, theirs, advance):
    mine.touch()
    while not theirs.exists():
        time.sleep(0.01)
    return mine.name
