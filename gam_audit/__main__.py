"""`python -m gam_audit`."""

import sys

from gam_audit.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
