import sys

from kw2v.cli import main

sys.exit(main())
