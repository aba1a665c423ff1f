"""Where a bundle starts, and each of its worker processes."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()

    from wvexplorer.cli.main import main

    sys.exit(main())
