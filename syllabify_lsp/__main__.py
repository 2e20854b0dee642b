from syllabify_lsp.cli.main import main

main()
