"""The parts of the window that features plug into: menus, toolbar, panels and tabs."""
