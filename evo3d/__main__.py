"""`python -m evo3d` is the `evo3d` command."""

from evo3d.cli.main import main

main()
