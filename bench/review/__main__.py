from bench.review.cli import main

main(prog_name="python -m bench.review")
