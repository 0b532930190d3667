from scarbook.cli.main import main

main()
