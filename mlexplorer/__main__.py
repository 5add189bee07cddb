import sys

from mlexplorer.cli import main

sys.exit(main())
