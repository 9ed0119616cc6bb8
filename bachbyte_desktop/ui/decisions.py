"""Dialogs for what only the user can decide."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from bachbyte_desktop.ui.controls import restyle, without_mnemonic


def decide(parent: QWidget, question: str, detail: str, answers: Sequence[str]) -> int | None:
    """Return the index of the answer, or None for Cancel. The first answer is the safe one."""
    box = QMessageBox(parent)
    box.setWindowTitle("BachByte")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    roles = [QMessageBox.ButtonRole.AcceptRole]
    roles += [QMessageBox.ButtonRole.DestructiveRole] * (len(answers) - 1)
    buttons = [
        box.addButton(without_mnemonic(answer), role)
        for answer, role in zip(answers, roles, strict=True)
    ]
    box.setEscapeButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(buttons[0])
    restyle(buttons[0], "primary")  # or it would be measured in a lighter type than it is set in
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((index for index, button in enumerate(buttons) if button is clicked), None)
