from logit_desktop.cli import program

raise SystemExit(program())
