import sys

from wvexplorer.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
