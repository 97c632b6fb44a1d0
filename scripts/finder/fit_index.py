"""Write the sounds of the finder's entries. Run it when they or any pronunciations change.

python scripts/finder/fit_index.py
"""

import numpy as np

from barsmith.rhyme.finder.entries import INDEX, build_index, load_entries

if __name__ == "__main__":
    index = build_index(load_entries().texts)
    np.savez_compressed(INDEX, **vars(index))
    print(f"{len(index.entry):,} pronunciations")
