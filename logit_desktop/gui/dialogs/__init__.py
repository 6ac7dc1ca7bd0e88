"""Questions, and the windows that stand apart from the main one."""
