"""The window's features: modules of this package, each with an install(workspace).

They are installed in this order, and each can find what those above it provide.
"""

FEATURES = (
    "appearance",
    "editing.feature",
    "files.feature",
    "files.exporting",
    "files.recovery_offer",
    "command_palette",
    "piano_roll.feature",
    "sound.feature",
    "generate.feature",
)
