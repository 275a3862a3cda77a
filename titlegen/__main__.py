import sys

from titlegen.cli import main

if __name__ == "__main__":
    sys.exit(main())
