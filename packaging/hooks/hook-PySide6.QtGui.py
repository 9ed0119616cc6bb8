"""Takes only the plug-ins of Qt that BachByte uses. The rest would bring in GTK, QML and more."""

import re

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_USED = re.compile(
    r"(lib)?(qxcb|qwayland|qcocoa|qwindows|qoffscreen|qsvg|qsvgicon|qxdgdesktopportal|xdg-shell"
    r"|adwaita|bradient|(compose|ibus)platforminputcontextplugin)\.(so|dylib|dll)$"
)

hiddenimports, _binaries, _translations = add_qt6_dependencies(__file__)
binaries = [each for each in _binaries if "plugins" not in each[1] or _USED.search(each[0])]
