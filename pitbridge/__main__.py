from pitbridge.cli import main

main()
