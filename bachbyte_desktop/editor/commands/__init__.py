"""What the user can ask for, each declared once for menus, toolbar, palette and manual."""
