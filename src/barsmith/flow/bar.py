"""The steps of a bar of four beats."""

import numpy as np

STEPS = 16  # sixteenth notes
STEPS_IN_BEAT = 4

# By pair of steps.
GAPS = (np.arange(STEPS) - np.arange(STEPS)[:, None]) % STEPS
SAME_IN_BAR = (GAPS == 0).astype(np.float32)
SAME_IN_BEAT = (GAPS % STEPS_IN_BEAT == 0).astype(np.float32)
