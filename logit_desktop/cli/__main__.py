from logit_desktop.cli import main

raise SystemExit(main())
