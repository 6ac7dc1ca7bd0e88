"""Each system installs the app once, and gives each check a `new_user` of it."""
