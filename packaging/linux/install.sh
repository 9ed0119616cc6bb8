#!/usr/bin/env bash
# Adds this folder's BachByte to your menu, your file manager and ~/.local/bin.
# The folder itself stays where it is. "install.sh --uninstall" takes all of that away again.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
link=$HOME/.local/bin/bachbyte
launcher=$data/bachbyte-launcher
entry=$data/applications/bachbyte.desktop
icon=$data/icons/hicolor/scalable/apps/bachbyte.svg
types=$data/mime/packages/bachbyte.xml

is_our_link() { [[ -L $link && $(readlink "$link") == "$launcher" ]]; }

case ${1-} in
'')
    install -Dm644 "$here/_internal/bachbyte_desktop/resources/icon.svg" "$icon"
    install -Dm644 "$here/bachbyte.xml" "$types"
    mkdir -p "${entry%/*}" "${link%/*}"
    # The entry goes through a link, so this folder's name may hold any character.
    ln -sfn "$here/bachbyte" "$launcher"
    while IFS= read -r line; do
        [[ $line == Exec=* ]] && line="Exec=\"$launcher\" %f"
        printf '%s\n' "$line"
    done <"$here/bachbyte.desktop" >"$entry"
    is_our_link || ln -s "$launcher" "$link" 2>/dev/null ||
        echo "$link is another installation's, and was left alone."
    echo "BachByte is in your menu. Run this again if you move $here."
    ;;
--uninstall)
    if is_our_link; then rm "$link"; fi
    rm -f "$entry" "$icon" "$types" "$launcher"
    echo "BachByte is out of your menu, and $here can be deleted. Your pieces and styles are kept."
    ;;
*)
    echo "usage: install.sh [--uninstall]" >&2
    exit 2
    ;;
esac

# A desktop that lacks these programs has no such lists to bring up to date.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
