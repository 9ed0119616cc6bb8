"""Puts the Model panel in the drawer. Nothing of it is loaded until it is first opened."""

from PySide6.QtWidgets import QWidget

from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    def build() -> QWidget:
        from bachbyte_desktop.ui.model_panel.panel import ModelPanel

        return workspace.provide(ModelPanel(workspace))

    workspace.add_bottom_tab("Model", build, key="F10")
