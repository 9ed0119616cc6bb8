"""The window's features: modules of this package, each with an install(workspace).

They are installed in this order, and each can find what those above it provide.
"""

# The roll. Anything added here delays the window's appearance.
FIRST_FEATURES = (
    "appearance",
    "piano_roll.opening",
)
# Installed straight after the first paint.
FEATURES = (
    "editing.feature",
    "piano_roll.feature",
    "files.feature",
    "command_palette",
    "manual",
    "sound.feature",
    "files.exporting",
    "files.recovery_offer",
    "generate.feature",
    "printing.feature",
    "score_view.feature",
    "lyrics.feature",
    "checks.feature",
    "library.feature",
    "styles.feature",
    "model_panel.feature",
)
