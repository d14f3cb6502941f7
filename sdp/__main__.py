from sdp.cli.main import main

main(prog_name="sdp")
