import sys

from syllabify_lsp.cli.main import main

sys.exit(main())
