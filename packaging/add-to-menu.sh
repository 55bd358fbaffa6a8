#!/bin/sh
# Adds the bundle in this folder to the desktop's menu, for this user only.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/256x256/apps"
cp "$here/trainer.png" "$data/icons/hicolor/256x256/apps/cube-suit-trainer.png"
{
    grep -v '^Exec=' "$here/cube-suit-trainer.desktop"
    printf 'Exec="%s/trainer"\n' "$here"
} >"$data/applications/cube-suit-trainer.desktop"
echo "Added $data/applications/cube-suit-trainer.desktop"
