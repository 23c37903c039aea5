from ecbench.cli import main

main()
