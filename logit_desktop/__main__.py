from logit_desktop.gui.app import main

raise SystemExit(main())
