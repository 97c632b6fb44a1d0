import sys

from barsmith.cli.main import main

sys.exit(main())
