"""A small dialog that asks for a few values."""

from collections.abc import Iterable, Mapping
from typing import Literal

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from bachbyte_desktop.ui.controls import button, column, dialog_buttons, label, named

Answer = Literal["set", "remove"] | None
_REMOVED = 2


def ask(
    parent: QWidget,
    title: str,
    fields: Mapping[str, QWidget],
    *,
    note: str = "",
    verb: str = "Set",
    removable: bool = False,
) -> Answer:
    """Show fields under their names, and wait. The fields can be read when it returns."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(340)
    form = QFormLayout()
    form.setSpacing(8)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields.items():
        form.addRow(name, named(field, name))
    buttons = dialog_buttons(
        button(verb, verb, dialog.accept), button("Cancel", "Change nothing", dialog.reject)
    )
    if removable:
        remove = button("Remove", "Remove this change", lambda: dialog.done(_REMOVED))
        remove.setAutoDefault(False)
        buttons.addButton(remove, QDialogButtonBox.ButtonRole.ResetRole)
    notes = [label(note, "quiet", wrap=True)] if note else []
    layout = column(form, *notes, buttons, spacing=14)
    layout.setContentsMargins(18, 18, 18, 14)
    dialog.setLayout(layout)
    next(iter(fields.values())).setFocus()
    result = dialog.exec()
    dialog.deleteLater()
    if result == _REMOVED:
        return "remove"
    return "set" if result else None


def choice(options: Iterable[object], current: object = None) -> QComboBox:
    box = QComboBox(maxVisibleItems=16)
    box.addItems([str(option) for option in options])
    box.setCurrentText(str(current))
    return box


def number(lowest: int, highest: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=lowest, maximum=highest, value=value)
    box.selectAll()
    return box
